bench_generate_SOURCES = bench/generate.c $(synthetic_sources)
bench_generate_LDADD = libcore.la
CLEANFILES += $(EXTRA_PROGRAMS)
EXTRA_DIST += bench/run bench/profraw.sh

.PHONY: bench
bench: pathprof$(EXEEXT) bench/generate$(EXEEXT)
	PATHPROF='$(abs_builddir)/pathprof$(EXEEXT)' GENERATE='$(abs_builddir)/bench/generate$(EXEEXT)' \
	SOURCE_TREE='$(abs_srcdir)' bash '$(srcdir)/bench/run'
