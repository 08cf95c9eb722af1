libreading_la_SOURCES += \
	src/packet/packet.h \
	src/packet/reader.c \
	src/packet/reader.h \
	src/packet/writer.c \
	src/packet/writer.h
