libreading_la_SOURCES += \
	src/analysis/arc_flow.c \
	src/analysis/arc_flow.h \
	src/analysis/compare.c \
	src/analysis/compare.h \
	src/analysis/correlation.c \
	src/analysis/correlation.h \
	src/analysis/diff.c \
	src/analysis/diff.h \
	src/analysis/edge_insight.c \
	src/analysis/edge_insight.h \
	src/analysis/estimate.c \
	src/analysis/estimate.h \
	src/analysis/findings.c \
	src/analysis/findings.h \
	src/analysis/line_counts.c \
	src/analysis/line_counts.h \
	src/analysis/matching.c \
	src/analysis/matching.h \
	src/analysis/path_search.c \
	src/analysis/path_search.h \
	src/analysis/stats.c \
	src/analysis/stats.h \
	src/analysis/weight.c \
	src/analysis/weight.h
