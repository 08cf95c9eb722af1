libcore_la_SOURCES += \
	src/report/page/code.c \
	src/report/page/code.h \
	src/report/page/code_ir.c \
	src/report/page/code_routes.c \
	src/report/page/code_source.c \
	src/report/page/page.c \
	src/report/page/page.h \
	src/report/page/page_data.c \
	src/report/page/page_data.h \
	src/report/page/template.c \
	src/report/page/template.h
EXTRA_DIST += src/report/page/web
