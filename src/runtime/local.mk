# The runtime goes into users' programs, so CC and CFLAGS do not apply. Their clang may be too old for C23, so the
# passes' compiler builds it.
runtime_sources = \
	src/runtime/counts.c \
	src/runtime/endings.c \
	src/runtime/life.c \
	src/runtime/lock.c \
	src/runtime/memory.c \
	src/runtime/output.c \
	src/runtime/process.c \
	src/runtime/signals.c \
	src/runtime/tables.c \
	src/runtime/threads.c \
	src/runtime/units.c
runtime_headers = src/packet/recording.h src/runtime/abi.h src/runtime/runtime.h
EXTRA_DIST += $(runtime_sources) $(runtime_headers) src/runtime/exports.list
include_HEADERS += src/runtime/pathprof-record.h

if HAVE_RECORDER
recorderdir = $(pkglibdir)
recorder_includedir = $(recorderdir)/include
recorder_DATA = recorder/libpathprof-rt.a recorder/libpathprof-rt.so recorder/exports.list $(RECORDER_PASSES)
recorder_include_DATA = recorder/include/pathprof-record.h
pkgconfig_DATA += src/runtime/pathprof-record.pc
CLEANFILES += $(recorder_DATA) $(recorder_include_DATA) recorder/*.o
endif

# One object, so that a link which wants any of it gets its destructor too.
recorder/runtime.o: $(runtime_sources) $(runtime_headers) src/runtime/pathprof-record.h
	$(AM_V_GEN)$(MKDIR_P) recorder && $(PASS_CXX) $(recorder_flags) -std=c23 $(WARNINGS) -Wno-missing-prototypes \
	    -DPATHPROF_RECORDING -ftls-model=initial-exec -fno-plt -r -nostdlib -o $@ \
	    $$(for source in $(runtime_sources); do echo -x c $(srcdir)/$$source; done)

recorder/libpathprof-rt.a: recorder/runtime.o
	$(AM_V_GEN)rm -f $@ && $(AR) crs $@ recorder/runtime.o

# It is never unloaded, because it holds the counts of libraries that are.
recorder/libpathprof-rt.so: recorder/runtime.o
	$(AM_V_GEN)$(RECORDER_CLANG) -shared -pthread -Wl,-soname,libpathprof-rt.so,-z,nodelete -o $@ recorder/runtime.o

recorder/exports.list: src/runtime/exports.list
	$(AM_V_GEN)$(MKDIR_P) recorder && cat $(srcdir)/src/runtime/exports.list >$@

recorder/include/pathprof-record.h: src/runtime/pathprof-record.h
	$(AM_V_GEN)$(MKDIR_P) recorder/include && cat $(srcdir)/src/runtime/pathprof-record.h >$@
