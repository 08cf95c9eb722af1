lib_LTLIBRARIES = libpathprof.la
include_HEADERS = src/api/pathprof.h
pkgconfig_DATA = src/api/pathprof.pc
libpathprof_la_SOURCES = src/api/pathprof.c
libpathprof_la_LIBADD = libreading.la
libpathprof_la_LDFLAGS = -version-info 0:0:0 -no-undefined -export-symbols-regex '^pathprof_'
