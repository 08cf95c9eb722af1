AC_PREREQ([2.69])
AC_INIT([pathprof], [0.2.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.15 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

dnl REQUIRE_COMPILER(VARIABLE)
AC_DEFUN([REQUIRE_COMPILER],
         [AC_MSG_CHECKING([whether $$1 is GCC 16, clang 22 or later])
          AS_IF([printf '%s\n' '@%:@if __GNUC__ < 16 && __clang_major__ < 22' '@%:@error' '@%:@endif' |
                     $$1 -std=c23 -E -x c - >/dev/null 2>&AS_MESSAGE_LOG_FD],
                [AC_MSG_RESULT([yes])],
                [AC_MSG_RESULT([no])
                 AC_MSG_ERROR([pathprof is written in C23, and needs GCC 16, clang 22 or later; name one with $1=])])])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
REQUIRE_COMPILER([CC])
AC_SYS_LARGEFILE
AM_PROG_AR
LT_INIT([disable-static])
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR

PKG_CHECK_MODULES([DEPS], [libpcre2-8 >= 10.34 zlib libutf8proc])
AC_SEARCH_LIBS([sqrt], [m])
dnl The static libsupc++ comes first because a shared C++ runtime takes longer to load than a small report takes.
AC_SEARCH_LIBS([__cxa_demangle], [supc++ cxxrt c++abi stdc++], [],
               [AC_MSG_ERROR([the C++ runtime, which demangles names, is missing; install g++ or clang++])])
AC_CHECK_FUNCS([__gcclibcxx_demangle_callback])
dnl These too are linked statically where they can be, so that verbs which never use them start no slower.
AC_SEARCH_LIBS([MD5Init], [:libmd.a md], [], [AC_MSG_ERROR([libmd is missing; install libmd-dev])])
AC_SEARCH_LIBS([libdeflate_zlib_decompress], [:libdeflate.a deflate], [],
               [AC_MSG_ERROR([libdeflate is missing; install libdeflate-dev])])
AC_SEARCH_LIBS([protobuf_c_message_pack], [:libprotobuf-c.a protobuf-c], [],
               [AC_MSG_ERROR([protobuf-c is missing; install libprotobuf-c-dev])])
AC_CHECK_PROGS([PROTOC_C], [protoc-c protoc])
AS_IF([test -z "$PROTOC_C"], [AC_MSG_ERROR([protoc-c is missing; install protobuf-c-compiler])])

AC_ARG_WITH([dagre],
            [AS_HELP_STRING([--with-dagre=FILE],
                            [put this dagre.min.js into pages, to lay out their graphs (default: the system's)])],
            [], [with_dagre=check])
AC_MSG_CHECKING([for dagre])
DAGRE=
AS_CASE([$with_dagre],
        [no], [],
        [yes | check], [for folder in /usr/share/nodejs /usr/lib/node_modules /usr/local/lib/node_modules; do
                            test -f $folder/dagre/dist/dagre.min.js && DAGRE=$folder/dagre/dist/dagre.min.js && break
                        done],
        [test -f "$with_dagre" && DAGRE=$(realpath "$with_dagre")])
AC_MSG_RESULT([${DAGRE:-no}])
AS_CASE([$DAGRE:$with_dagre],
        [:no], [],
        [:check], [AC_MSG_WARN([dagre is missing, so pages will have no graphs; install node-dagre-layout])],
        [:*], [AC_MSG_ERROR([dagre.min.js is missing; install node-dagre-layout, or name the file with --with-dagre])],
        [AC_DEFINE_UNQUOTED([DAGRE_FILE], ["$DAGRE"], [The script that lays out the graphs of pages, if any.])])

PKG_CHECK_MODULES([CHECK], [check >= 0.13], [have_check=yes],
                  [have_check=no; AC_MSG_WARN([Check is missing, so the unit tests will not be built])])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

AC_ARG_WITH([llvm-config],
            [AS_HELP_STRING([--with-llvm-config=PROGRAMS],
                            [record with the LLVM releases of these llvm-config programs (default: all on PATH)])],
            [], [with_llvm_config=yes])
AS_CASE([$with_llvm_config:$host_os],
        [yes:linux*], [llvm_configs="llvm-config m4_for([release], [14], [30], [1], [llvm-config-release ])"],
        [yes:* | no:*], [llvm_configs=],
        [llvm_configs=$with_llvm_config])
AC_ARG_VAR([PASS_CXX], [the C++ compiler that builds the passes for clang, and their runtime])
AC_CHECK_PROGS([PASS_CXX], [c++ clang++], [c++])
AC_MSG_CHECKING([for LLVM releases to record with])
recorder_numbers= recorder_releases= recorder_newest=0
for llvm in $llvm_configs; do
    number=$($llvm --version 2>/dev/null | sed 's/\..*//')
    clang=$($llvm --bindir 2>/dev/null)/clang
    AS_IF([test "0$number" -lt 14 || test ! -x "$clang" || test ! -f "$($llvm --includedir)/llvm-c/Core.h"],
          [test "$with_llvm_config" = yes && continue
           AC_MSG_ERROR([$llvm is not of LLVM 14 or later with headers and clang; install llvm-N-dev and clang-N])])
    AS_CASE(["$recorder_numbers "], [*" $number "*], [continue])
    recorder_numbers="$recorder_numbers $number"
    AS_IF([test "$number" -gt "$recorder_newest"],
          [recorder_newest=$number RECORDER_CLANG=$clang recorder_releases="{$number, \"$clang\"}, $recorder_releases"],
          [recorder_releases="$recorder_releases{$number, \"$clang\"}, "])
    RECORDER_PASSES="$RECORDER_PASSES recorder/pass-$number.so"
    RECORDER_CLANGS="$RECORDER_CLANGS $clang"
    RECORDER_RULES="$RECORDER_RULES
recorder/pass-$number.o: \$(bridge_prerequisites)
	\$(announce)llvm=$(command -v $llvm); \$(bridge_recipe)
recorder/pass-$number.so: recorder/pass-$number.o \$(pass_prerequisites)
	\$(announce)llvm=$(command -v $llvm); \$(pass_recipe)"
done
AC_MSG_RESULT([${recorder_numbers:-none; pathprof-cc needs clang and llvm-dev, 14 or later}])
AS_IF([test -n "$recorder_numbers"], [REQUIRE_COMPILER([PASS_CXX])])
AC_DEFINE_UNQUOTED([RECORDER_RELEASES], [$recorder_releases], [Each LLVM release that has a pass, and its clang.])
AC_DEFINE_UNQUOTED([RECORDER_CPU], ["$(${RECORDER_CLANG:-true} -dumpmachine | sed 's/-.*//')"],
                   [The processor that the runtime is built for.])
AC_SUBST([RECORDER_CLANG])
AC_SUBST([RECORDER_CLANGS])
AC_SUBST([RECORDER_PASSES])
AC_SUBST([RECORDER_RULES])
AM_SUBST_NOTMAKE([RECORDER_RULES])
AM_CONDITIONAL([HAVE_RECORDER], [test -n "$recorder_numbers"])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
WARNINGS="-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla"
WARNINGS="$WARNINGS -Wwrite-strings -Wundef -Wno-missing-field-initializers"
AS_IF([test "$enable_werror" = yes], [WARNINGS="$WARNINGS -Werror"])
AC_SUBST([WARNINGS])

AC_CONFIG_FILES([Makefile src/api/pathprof.pc src/runtime/pathprof-record.pc])
AC_OUTPUT
