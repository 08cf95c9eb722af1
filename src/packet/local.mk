libreading_la_SOURCES += \
	src/packet/packet.h \
	src/packet/reader.c \
	src/packet/reader.h \
	src/packet/recording.h \
	src/packet/recording_writer.h \
	src/packet/writer.c \
	src/packet/writer.h
