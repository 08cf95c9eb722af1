lib_LTLIBRARIES = libpathprof.la
include_HEADERS = src/api/pathprof.h
pkgconfig_DATA = src/api/pathprof.pc
libpathprof_la_SOURCES = src/api/fetch.c src/api/opened.h src/api/pathprof.c src/api/paths.c
libpathprof_la_LIBADD = libreading.la
libpathprof_la_LDFLAGS = -version-info 1:0:0 -no-undefined -export-symbols-regex '^pathprof_'
