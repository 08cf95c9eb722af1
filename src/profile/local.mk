libcore_la_SOURCES += \
	src/profile/file_type.c \
	src/profile/file_type.h
