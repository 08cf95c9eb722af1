bench_generate_SOURCES = bench/generate.c $(synthetic_sources)
bench_generate_LDADD = libcore.la
CLEANFILES += $(EXTRA_PROGRAMS)
EXTRA_DIST += bench/run bench/profraw.sh bench/recording.sh bench/programs

.PHONY: bench bench-recording
bench: pathprof$(EXEEXT) bench/generate$(EXEEXT)
	PATHPROF='$(abs_builddir)/pathprof$(EXEEXT)' GENERATE='$(abs_builddir)/bench/generate$(EXEEXT)' \
	SOURCE_TREE='$(abs_srcdir)' bash '$(srcdir)/bench/run'
if HAVE_RECORDER
	$(MAKE) $(AM_MAKEFLAGS) bench-recording
endif

bench-recording: all
	PATHPROF='$(abs_builddir)/pathprof$(EXEEXT)' BUILD_TREE='$(abs_builddir)' SOURCE_TREE='$(abs_srcdir)' \
	RECORDER_CLANG='$(RECORDER_CLANG)' bash '$(srcdir)/bench/recording.sh'
