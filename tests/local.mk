TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export PATHPROF='$(abs_builddir)/pathprof$(EXEEXT)' SOURCE_TREE='$(abs_srcdir)' \
	BUILD_TREE='$(abs_builddir)' PREFIX='$(prefix)' CC='$(CC)' CFLAGS='$(CFLAGS)' MAKE='$(MAKE)' \
	RECORDER_CLANGS='$(RECORDER_CLANGS)';

cli_tests = \
	tests/cli/annotate.sh \
	tests/cli/counter_files.sh \
	tests/cli/export_callgrind.sh \
	tests/cli/export_dot.sh \
	tests/cli/export_lcov.sh \
	tests/cli/export_marks.sh \
	tests/cli/export_pprof.sh \
	tests/cli/html.sh \
	tests/cli/html_browser.sh \
	tests/cli/ir.sh \
	tests/cli/llvm_prof.sh \
	tests/cli/profraw_hashes.sh \
	tests/cli/profraw_merge.sh \
	tests/cli/profraw_peers.sh \
	tests/cli/profraw_stand_in.sh \
	tests/cli/profraw_verbs.sh \
	tests/cli/answers.sh \
	tests/cli/batch.sh \
	tests/cli/batch_figures.sh \
	tests/cli/damage.sh \
	tests/cli/decisions.sh \
	tests/cli/diff.sh \
	tests/cli/diff_builds.sh \
	tests/cli/endings.sh \
	tests/cli/fit.sh \
	tests/cli/honest.sh \
	tests/cli/install.sh \
	tests/cli/latex.sh \
	tests/cli/layers.sh \
	tests/cli/outputs.sh \
	tests/cli/record_builds.sh \
	tests/cli/record_decisions.sh \
	tests/cli/record_exact.sh \
	tests/cli/record_file.sh \
	tests/cli/report.sh \
	tests/cli/routes.sh \
	tests/cli/sweep.sh \
	tests/cli/tables.sh \
	tests/cli/threads.sh \
	tests/cli/tutorial.sh \
	tests/cli/usage.sh

TESTS = $(cli_tests)
check_PROGRAMS = bench/generate
EXTRA_DIST += $(cli_tests) tests/cli/lib.sh
EXTRA_DIST += tests/cli/browser.py tests/cli/disguise.py tests/cli/export_lib.sh tests/cli/html_browser.py
EXTRA_DIST += tests/files/ir tests/files/listing
EXTRA_DIST += tests/files/profraw tests/fuzz/fuzz_profraw.c
EXTRA_DIST += $(cli_tests) tests/cli/lib.sh tests/files
EXTRA_DIST += tests/cli/record_lib.sh tests/recording

synthetic_sources = \
	tests/support/bitcode_writer.c \
	tests/support/bitcode_writer.h \
	tests/support/synthetic.c \
	tests/support/synthetic.h \
	tests/support/synthetic_module.c

if HAVE_CHECK
TESTS += tests/unit/run
check_PROGRAMS += tests/unit/run
tests_unit_run_CPPFLAGS = $(AM_CPPFLAGS) -DSOURCE_TREE='"$(abs_srcdir)"'
tests_unit_run_CFLAGS = $(COMMON_CFLAGS) -Wall -Wextra -Wno-missing-field-initializers $(CHECK_CFLAGS)
tests_unit_run_LDADD = libpathprof.la libcore.la $(CHECK_LIBS)
tests_unit_run_SOURCES = \
	$(synthetic_sources) \
	tests/unit/profiles.c \
	tests/unit/profiles.h \
	tests/unit/run.c \
	tests/unit/test_analysis.c \
	tests/unit/test_bitcode.c \
	tests/unit/test_cfg.c \
	tests/unit/test_decisions.c \
	tests/unit/test_lost_paths.c \
	tests/unit/test_library.c \
	tests/unit/test_output.c \
	tests/unit/test_packet.c \
	tests/unit/test_plan.c \
	src/instrument/guess.c \
	src/instrument/plan.c \
	tests/unit/test_recorded.c \
	tests/unit/test_profile.c \
	tests/unit/suites.h \
	tests/unit/test_base.c \
	tests/unit/test_ir.c \
	tests/unit/test_profraw.c
endif
