libcore_la_SOURCES += \
	src/profraw/tables/diff.c \
	src/profraw/tables/dump.c \
	src/profraw/tables/facts.c \
	src/profraw/tables/facts.h \
	src/profraw/tables/functions.c \
	src/profraw/tables/tables.h
