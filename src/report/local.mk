libcore_la_SOURCES += \
	src/report/conditions.c \
	src/report/conditions.h \
	src/report/decision_text.c \
	src/report/decision_text.h \
	src/report/route_text.c \
	src/report/route_text.h \
	src/report/route_words.c \
	src/report/route_words.h \
	src/report/source_text.c \
	src/report/source_text.h \
	src/report/summary.c \
	src/report/summary.h \
	src/report/trust_notes.c \
	src/report/trust_notes.h
