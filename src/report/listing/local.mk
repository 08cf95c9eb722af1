libcore_la_SOURCES += \
	src/report/listing/chosen_path.c \
	src/report/listing/chosen_path.h \
	src/report/listing/listing.c \
	src/report/listing/listing.h \
	src/report/listing/listing_ir.c \
	src/report/listing/listing_source.c \
	src/report/listing/llvm_prof.c \
	src/report/listing/llvm_prof.h
