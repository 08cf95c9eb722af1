libreading_la_SOURCES += \
	src/cfg/build.c \
	src/cfg/build.h \
	src/cfg/details.c \
	src/cfg/details.h \
	src/cfg/graph.c \
	src/cfg/graph.h \
	src/cfg/likeness.c \
	src/cfg/likeness.h \
	src/cfg/loops.c \
	src/cfg/loops.h \
	src/cfg/marks.c \
	src/cfg/marks.h \
	src/cfg/numbering.c \
	src/cfg/numbering.h \
	src/cfg/program.c \
	src/cfg/program.h \
	src/cfg/recover.h \
	src/cfg/recover_blocks.c \
	src/cfg/recover_paths.c \
	src/cfg/roles.c \
	src/cfg/roles.h
