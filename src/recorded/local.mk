libreading_la_SOURCES += \
	src/recorded/bodies.c \
	src/recorded/bodies.h \
	src/recorded/catalog.c \
	src/recorded/catalog.h \
	src/recorded/fields.h \
	src/recorded/merge.c \
	src/recorded/merge.h \
	src/recorded/program.c \
	src/recorded/program.h \
	src/recorded/reader.c \
	src/recorded/reader.h \
	src/recorded/unit.c \
	src/recorded/unit.h
