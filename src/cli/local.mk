pathprof_SOURCES += \
	src/cli/allocator.c \
	src/cli/allocator.h \
	src/cli/annotate.h \
	src/cli/counter_output.c \
	src/cli/counter_output.h \
	src/cli/help.c \
	src/cli/help.h \
	src/cli/invocation.c \
	src/cli/invocation.h \
	src/cli/loading.c \
	src/cli/loading.h \
	src/cli/main.c \
	src/cli/merge_inputs.c \
	src/cli/merge_inputs.h \
	src/cli/options.c \
	src/cli/options.h \
	src/cli/profraw_check.c \
	src/cli/profraw_merge.c \
	src/cli/profraw_merge.h \
	src/cli/profraw_tools.c \
	src/cli/profraw_tools.h \
	src/cli/profraw_verbs.c \
	src/cli/profraw_verbs.h \
	src/cli/response_files.c \
	src/cli/response_files.h \
	src/cli/signals.c \
	src/cli/signals.h \
	src/cli/table_verb.c \
	src/cli/table_verb.h \
	src/cli/verb.h \
	src/cli/verb_annotate.c \
	src/cli/verb_batch.c \
	src/cli/verb_blocks.c \
	src/cli/verb_branches.c \
	src/cli/verb_check.c \
	src/cli/verb_diff.c \
	src/cli/verb_dump.c \
	src/cli/verb_edges.c \
	src/cli/verb_export.c \
	src/cli/verb_functions.c \
	src/cli/verb_html.c \
	src/cli/verb_lines.c \
	src/cli/verb_llvm_prof.c \
	src/cli/verb_loops.c \
	src/cli/verb_merge.c \
	src/cli/verb_paths.c \
	src/cli/verb_report.c \
	src/cli/verb_runs.c \
	src/cli/verb_show.c \
	src/cli/verb_stats.c \
	src/cli/verbs.c \
	src/cli/viewer_output.c \
	src/cli/viewer_output.h

completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = src/cli/completion/pathprof
