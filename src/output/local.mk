libcore_la_SOURCES += \
	src/output/csv_table.c \
	src/output/format.c \
	src/output/format.h \
	src/output/gzip.c \
	src/output/gzip.h \
	src/output/json.c \
	src/output/json.h \
	src/output/latex.c \
	src/output/latex.h \
	src/output/latex_table.c \
	src/output/markdown.c \
	src/output/markdown.h \
	src/output/select.c \
	src/output/table.h \
	src/output/text_table.c
