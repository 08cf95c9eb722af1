libreading_la_SOURCES += \
	src/legacy/body_graph.c \
	src/legacy/body_graph.h \
	src/legacy/counter_file.c \
	src/legacy/counter_file.h \
	src/legacy/fit.c \
	src/legacy/fit.h \
	src/legacy/marks.c \
	src/legacy/marks.h \
	src/legacy/numbering.c \
	src/legacy/numbering.h \
	src/legacy/path_pattern.c \
	src/legacy/path_pattern.h \
	src/legacy/path_run.c \
	src/legacy/path_run.h \
	src/legacy/recover.h \
	src/legacy/recover_blocks.c \
	src/legacy/recover_paths.c \
	src/legacy/roles.c \
	src/legacy/roles.h \
	src/legacy/tally.c \
	src/legacy/tally.h \
	src/legacy/vector_sums.c \
	src/legacy/vector_sums.h \
	src/legacy/wrapped.c \
	src/legacy/wrapped.h
