# Built only by tests/fuzz/run, which configures for it.
EXTRA_PROGRAMS = tests/fuzz/fuzz_bitcode tests/fuzz/fuzz_packets tests/fuzz/fuzz_profraw tests/fuzz/fuzz_recorded
EXTRA_DIST += tests/fuzz/run

fuzz_flags = $(AM_CPPFLAGS) -DSOURCE_TREE='"$(abs_srcdir)"'
fuzz_reports = tests/fuzz/reports.c tests/fuzz/reports.h

tests_fuzz_fuzz_bitcode_SOURCES = tests/fuzz/fuzz_bitcode.c $(fuzz_reports)
tests_fuzz_fuzz_bitcode_LDADD = libcore.la
tests_fuzz_fuzz_bitcode_LDFLAGS = -XCClinker -fsanitize=fuzzer

tests_fuzz_fuzz_packets_SOURCES = tests/fuzz/fuzz_packets.c $(fuzz_reports)
tests_fuzz_fuzz_packets_CPPFLAGS = $(fuzz_flags)
tests_fuzz_fuzz_packets_LDADD = libcore.la
tests_fuzz_fuzz_packets_LDFLAGS = -XCClinker -fsanitize=fuzzer

tests_fuzz_fuzz_profraw_SOURCES = tests/fuzz/fuzz_profraw.c
tests_fuzz_fuzz_profraw_LDADD = libcore.la
tests_fuzz_fuzz_profraw_LDFLAGS = -XCClinker -fsanitize=fuzzer

EXTRA_PROGRAMS += tests/fuzz/fuzz_conditions
tests_fuzz_fuzz_conditions_SOURCES = tests/fuzz/fuzz_conditions.c
tests_fuzz_fuzz_conditions_LDADD = libcore.la
tests_fuzz_fuzz_conditions_LDFLAGS = -XCClinker -fsanitize=fuzzer

tests_fuzz_fuzz_recorded_SOURCES = tests/fuzz/fuzz_recorded.c $(fuzz_reports)
tests_fuzz_fuzz_recorded_LDADD = libcore.la
tests_fuzz_fuzz_recorded_LDFLAGS = -XCClinker -fsanitize=fuzzer
