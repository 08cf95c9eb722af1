dist_man_MANS = doc/pathprof.1
dist_doc_DATA = README.md NEWS
