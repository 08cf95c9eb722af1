libreading_la_SOURCES += \
	src/bitcode/abbreviation.c \
	src/bitcode/abbreviation.h \
	src/bitcode/attributes.c \
	src/bitcode/attributes.h \
	src/bitcode/bits.h \
	src/bitcode/bitstream.c \
	src/bitcode/bitstream.h \
	src/bitcode/body.c \
	src/bitcode/body.h \
	src/bitcode/body_decoder.h \
	src/bitcode/body_descriptions.c \
	src/bitcode/body_skim.c \
	src/bitcode/codes.h \
	src/bitcode/constants.c \
	src/bitcode/constants.h \
	src/bitcode/instruction.c \
	src/bitcode/instruction.h \
	src/bitcode/metadata.c \
	src/bitcode/metadata.h \
	src/bitcode/module.c \
	src/bitcode/module.h \
	src/bitcode/skim.c \
	src/bitcode/skim.h \
	src/bitcode/source_files.c \
	src/bitcode/source_files.h \
	src/bitcode/types.c \
	src/bitcode/types.h
