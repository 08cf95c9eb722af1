# A pass is loaded into clang, so CC and CFLAGS, which may ask for a sanitizer or another word size, do not apply.
pass_sources = \
	src/instrument/choice.c \
	src/instrument/counters.c \
	src/instrument/describe.c \
	src/instrument/emit.c \
	src/instrument/guess.c \
	src/instrument/ir.c \
	src/instrument/pass.c \
	src/instrument/plan.c \
	src/instrument/sources.c \
	src/instrument/subject.c
pass_headers = \
	src/instrument/bridge.h \
	src/instrument/choice.h \
	src/instrument/counters.h \
	src/instrument/describe.h \
	src/instrument/emit.h \
	src/instrument/guess.h \
	src/instrument/ir.h \
	src/instrument/plan.h \
	src/instrument/sources.h \
	src/instrument/subject.h
pass_borrowed = src/base/arena src/base/demangle src/base/error src/base/filter src/base/input src/base/map \
	src/base/text src/base/writer src/model/graph src/model/numbering
EXTRA_DIST += $(pass_sources) $(pass_headers) src/instrument/bridge.cpp

recorder_flags = -O2 -fPIC -fvisibility=hidden -include config.h -I$(srcdir)/src

# configure writes two rules for each release, which set the shell variable `llvm` to its llvm-config and run these.
# -Wno-cpp is for the headers of LLVM 14 and 19, which include one that C++20 dropped.
announce = $(AM_V_GEN)
bridge_prerequisites = src/instrument/bridge.cpp src/instrument/bridge.h
bridge_recipe = $(MKDIR_P) recorder && $(PASS_CXX) $(recorder_flags) -O1 -DNDEBUG \
	$$($$llvm --cxxflags | sed 's/^-I/-isystem /') -std=c++23 -Wno-cpp -c -o $@ $(srcdir)/src/instrument/bridge.cpp
pass_prerequisites = $(pass_sources) $(pass_headers) $(runtime_headers) src/packet/recording_writer.h \
	$(pass_borrowed:=.c) $(pass_borrowed:=.h)
pass_recipe = $(PASS_CXX) $(recorder_flags) -std=c23 $(WARNINGS) $(DEPS_CFLAGS) \
	-isystem "$$($$llvm --includedir)" -shared -Wl,--exclude-libs,ALL,--as-needed -o $@ $(@:.so=.o) \
	$$(for source in $(pass_sources) $(pass_borrowed:=.c); do echo -x c $(srcdir)/$$source; done) \
	-lstdc++ $(DEPS_LIBS) $(LIBS)
@RECORDER_RULES@

if HAVE_RECORDER
bin_PROGRAMS += pathprof-cc pathprof-c++
endif
driver_sources = src/instrument/driver/command.c src/instrument/driver/command.h src/instrument/driver/main.c
driver_flags = $(AM_CPPFLAGS) -DRECORDER_FOLDER='"$(pkglibdir)"'
pathprof_cc_SOURCES = $(driver_sources)
pathprof_cc_CPPFLAGS = $(driver_flags) -DRECORDER_MODE='"gcc"'
pathprof_cc_LDADD = libreading.la
pathprof_c___SOURCES = $(driver_sources)
pathprof_c___CPPFLAGS = $(driver_flags) -DRECORDER_MODE='"g++"'
pathprof_c___LDADD = libreading.la
