libcore_la_SOURCES += \
	src/files/dump.c \
	src/files/dump.h \
	src/files/dump_recorded.c \
	src/files/dump_recorded.h

# The installed library opens profiles too.
libreading_la_SOURCES += src/files/file_type.c src/files/file_type.h src/files/open.c src/files/open.h
