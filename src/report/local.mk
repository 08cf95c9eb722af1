libcore_la_SOURCES += \
	src/report/chosen_path.c \
	src/report/chosen_path.h \
	src/report/counter_file.c \
	src/report/counter_file.h \
	src/report/instr_diff.c \
	src/report/instr_dump.c \
	src/report/instr_facts.c \
	src/report/instr_facts.h \
	src/report/instr_functions.c \
	src/report/instr_tables.h \
	src/report/listing.c \
	src/report/listing.h \
	src/report/listing_ir.c \
	src/report/listing_source.c \
	src/report/llvm_prof.c \
	src/report/llvm_prof.h \
	src/report/source_text.c \
	src/report/source_text.h
