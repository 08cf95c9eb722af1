libreading_la_SOURCES += \
	src/profile/count.c \
	src/profile/count.h \
	src/profile/counts.c \
	src/profile/counts.h \
	src/profile/fit.c \
	src/profile/fit.h \
	src/profile/flow.c \
	src/profile/flow.h \
	src/profile/kind.c \
	src/profile/kind.h \
	src/profile/path.c \
	src/profile/path.h \
	src/profile/path_list.c \
	src/profile/path_list.h \
	src/profile/path_pattern.c \
	src/profile/path_pattern.h \
	src/profile/path_run.c \
	src/profile/path_run.h \
	src/profile/path_sums.c \
	src/profile/path_sums.h \
	src/profile/profile.c \
	src/profile/profile.h \
	src/profile/runs.c \
	src/profile/runs.h \
	src/profile/tally.c \
	src/profile/tally.h \
	src/profile/vector_sums.c \
	src/profile/vector_sums.h \
	src/profile/wrapped.c \
	src/profile/wrapped.h

# This knows modern profiles too, which the installed library has no use for.
libcore_la_SOURCES += src/profile/file_type.c src/profile/file_type.h
