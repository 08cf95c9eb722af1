libcore_la_SOURCES += \
	src/profraw/tables/instr_diff.c \
	src/profraw/tables/instr_dump.c \
	src/profraw/tables/instr_facts.c \
	src/profraw/tables/instr_facts.h \
	src/profraw/tables/instr_functions.c \
	src/profraw/tables/instr_tables.h
