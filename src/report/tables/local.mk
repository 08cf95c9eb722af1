libcore_la_SOURCES += \
	src/report/tables/blocks_table.c \
	src/report/tables/branches_table.c \
	src/report/tables/cells.c \
	src/report/tables/cells.h \
	src/report/tables/check_table.c \
	src/report/tables/check_table.h \
	src/report/tables/counters_table.c \
	src/report/tables/diff_tables.c \
	src/report/tables/diff_tables.h \
	src/report/tables/edges_table.c \
	src/report/tables/functions_table.c \
	src/report/tables/lines_table.c \
	src/report/tables/loops_table.c \
	src/report/tables/part_rows.c \
	src/report/tables/part_rows.h \
	src/report/tables/paths_table.c \
	src/report/tables/record_columns.h \
	src/report/tables/runs_table.c \
	src/report/tables/stats_table.c \
	src/report/tables/stats_table.h \
	src/report/tables/tables.h
