libcore_la_SOURCES += \
	src/report/ir/attribute_text.c \
	src/report/ir/constant.c \
	src/report/ir/function_text.c \
	src/report/ir/global_text.c \
	src/report/ir/instruction_text.c \
	src/report/ir/keywords.c \
	src/report/ir/lane.c \
	src/report/ir/metadata_text.c \
	src/report/ir/node_slots.c \
	src/report/ir/number.c \
	src/report/ir/printer.c \
	src/report/ir/printer.h \
	src/report/ir/relay.c \
	src/report/ir/state.h \
	src/report/ir/type_order.c \
	src/report/ir/type_text.c
