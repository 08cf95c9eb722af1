libcore_la_SOURCES += \
	src/packet/packet.h \
	src/packet/reader.c \
	src/packet/reader.h
