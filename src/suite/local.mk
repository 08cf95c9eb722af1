libcore_la_SOURCES += \
	src/suite/nearness.c \
	src/suite/nearness.h \
	src/suite/pairing.c \
	src/suite/pairing.h \
	src/suite/profraw_row.c \
	src/suite/profraw_row.h \
	src/suite/suite.h \
	src/suite/suite_files.c \
	src/suite/suite_files.h \
	src/suite/suite_output.c \
	src/suite/suite_output.h \
	src/suite/suite_pages.c \
	src/suite/suite_pages.h \
	src/suite/suite_run.c \
	src/suite/suite_run.h \
	src/suite/suite_table.c \
	src/suite/suite_table.h
