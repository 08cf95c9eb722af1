libcore_la_SOURCES += \
	src/report/export/callgrind.c \
	src/report/export/dot.c \
	src/report/export/export.c \
	src/report/export/export.h \
	src/report/export/graph_part.c \
	src/report/export/graph_part.h \
	src/report/export/lcov.c \
	src/report/export/pprof.c

# protoc-c's output has a folder of its own, where warnings and linters do not look.
pprof_messages = generated/profile.pb-c.c generated/profile.pb-c.h
AM_CPPFLAGS += -isystem generated
nodist_libcore_la_SOURCES += $(pprof_messages)
BUILT_SOURCES += $(pprof_messages)
CLEANFILES += $(pprof_messages)
EXTRA_DIST += src/report/export/profile.proto

generated/profile.pb-c.h: src/report/export/profile.proto
	$(AM_V_GEN)$(MKDIR_P) generated && \
	$(PROTOC_C) --proto_path=$(srcdir)/src/report/export --c_out=generated $(srcdir)/src/report/export/profile.proto
generated/profile.pb-c.c: generated/profile.pb-c.h
	@touch $@
src/report/export/pprof.lo: generated/profile.pb-c.h
