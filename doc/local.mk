dist_man_MANS = doc/pathprof.1 doc/pathprof-cc.1
nobase_dist_doc_DATA = \
	NEWS \
	README.md \
	doc/annotate.md \
	doc/architecture.md \
	doc/file-format.md \
	doc/library.md \
	doc/llvm-prof.md \
	doc/metrics.md \
	doc/path-numbers.md \
	doc/page.png \
	doc/performance.md \
	doc/profraw.md \
	doc/recording.md \
	doc/suites.md \
	doc/tables.md \
	doc/trust.md \
	doc/tutorial.md \
	doc/viewers.md
