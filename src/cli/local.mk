pathprof_SOURCES += \
	src/cli/help.c \
	src/cli/help.h \
	src/cli/invocation.c \
	src/cli/loading.c \
	src/cli/loading.h \
	src/cli/main.c \
	src/cli/options.c \
	src/cli/options.h \
	src/cli/verb.h \
	src/cli/verb_report.c \
	src/cli/verbs.c
