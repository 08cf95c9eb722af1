ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -include config.h -I$(srcdir)/src $(DEPS_CFLAGS)
COMMON_CFLAGS = -std=c23 -pthread -fvisibility=hidden
AM_CFLAGS = $(COMMON_CFLAGS) $(WARNINGS)

# The command links the code statically, so that the installed library costs it nothing at start-up.
# libreading holds what the installed library needs, and libcore adds the rest.
noinst_LTLIBRARIES = libreading.la libcore.la
libreading_la_SOURCES =
libreading_la_LIBADD = $(DEPS_LIBS)
libcore_la_SOURCES =
nodist_libcore_la_SOURCES =
libcore_la_LIBADD = libreading.la

bin_PROGRAMS = pathprof
pathprof_SOURCES =
pathprof_LDADD = libcore.la

BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = bootstrap .clang-format .clang-tidy

include src/base/local.mk
include src/output/local.mk
include src/model/local.mk
include src/packet/local.mk
include src/bitcode/local.mk
include src/bitcode/print/local.mk
include src/legacy/local.mk
include src/recorded/local.mk
include src/profraw/local.mk
include src/profraw/tables/local.mk
include src/files/local.mk
include src/analysis/local.mk
include src/report/local.mk
include src/report/tables/local.mk
include src/report/listing/local.mk
include src/report/export/local.mk
include src/report/page/local.mk
include src/suite/local.mk
include src/api/local.mk
include src/cli/local.mk
include src/runtime/local.mk
include src/instrument/local.mk
include samples/local.mk
include doc/local.mk
include tests/local.mk
include tests/fuzz/local.mk
include bench/local.mk
