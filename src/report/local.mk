libcore_la_SOURCES += \
	src/report/instr_diff.c \
	src/report/instr_dump.c \
	src/report/instr_facts.c \
	src/report/instr_facts.h \
	src/report/instr_functions.c \
	src/report/instr_tables.h
