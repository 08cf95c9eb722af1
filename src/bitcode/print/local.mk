libreading_la_SOURCES += \
	src/bitcode/print/attribute_text.c \
	src/bitcode/print/constant.c \
	src/bitcode/print/drafts.c \
	src/bitcode/print/function_text.c \
	src/bitcode/print/global_text.c \
	src/bitcode/print/instruction_text.c \
	src/bitcode/print/keywords.c \
	src/bitcode/print/metadata_text.c \
	src/bitcode/print/node_slots.c \
	src/bitcode/print/number.c \
	src/bitcode/print/printer.c \
	src/bitcode/print/printer.h \
	src/bitcode/print/state.h \
	src/bitcode/print/thread.c \
	src/bitcode/print/type_order.c \
	src/bitcode/print/type_text.c
