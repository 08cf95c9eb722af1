libcore_la_SOURCES += \
	src/profraw/hash_rules.c \
	src/profraw/hash_rules.h \
	src/profraw/indexed_writer.c \
	src/profraw/plan.c \
	src/profraw/plan.h \
	src/profraw/raw_part.h \
	src/profraw/show.c \
	src/profraw/show.h \
	src/profraw/sum.c \
	src/profraw/sum.h \
	src/profraw/summary.c \
	src/profraw/summary.h \
	src/profraw/text_format.h \
	src/profraw/text_writer.c \
	src/profraw/totals.c \
	src/profraw/totals.h \
	src/profraw/value_sum.c \
	src/profraw/value_sum.h \
	src/profraw/write.h

# The installed library recognises these files, to say why it refuses them.
libreading_la_SOURCES += \
	src/profraw/decoder.c \
	src/profraw/decoder.h \
	src/profraw/indexed_reader.c \
	src/profraw/model.c \
	src/profraw/model.h \
	src/profraw/names.c \
	src/profraw/names.h \
	src/profraw/raw_mixture.c \
	src/profraw/raw_reader.c \
	src/profraw/raw_records.c \
	src/profraw/raw_values.c \
	src/profraw/read.c \
	src/profraw/read.h \
	src/profraw/text_reader.c \
	src/profraw/versions.c \
	src/profraw/versions.h
