# pathprof-cc as a compiler: each way to build either records rightly or says what to do.
. "$SOURCE_TREE/tests/cli/record_lib.sh"
write_two_files
write_archive() { pathprof-cc -Werror -O2 "$@" -c library.c && rm -f library.a && ar rc library.a library.o; }

# records COMMAND: it must build ./program in silence.
records() {
    context=$1
    rm -f llvmprof.out program
    eval "$1" >out 2>err && [ ! -s err ] && ./program 2>err && [ ! -s err ] || fail "$1"
    # shellcheck disable=SC2086
    calls ${2:-$two_files}
}

# stops MESSAGE COMMAND...
stops() {
    ! "${@:2}" 2>err || fail "${*:2} succeeded"
    has err "$1"
    [ "$(wc -l <err)" = 1 ] || fail "more than one message"
}

# works_plainly FLAG...: whether clang itself has what these flags need.
works_plainly() { "$PATHPROF_CLANG" -g "$@" main.c library.c -o program 2>err && [ ! -s err ] && ./program 2>err; }

both="main.c library.c -o program"
for PATHPROF_CLANG in $RECORDER_CLANGS; do
    export PATHPROF_CLANG
    for flags in -g -gdwarf-4 -no-pie "-fno-pic -no-pie" -static -static-pie -flto -flto=thin -fuse-ld={bfd,gold,lld} \
        "-fuse-ld=lld -flto=thin" "-ffunction-sections -fdata-sections -Wl,--gc-sections -s" -fprofile-generate \
        -fsanitize={address,undefined,thread,memory} "-save-temps -gdwarf-4" -fvisibility=hidden -std=c99; do
        # shellcheck disable=SC2086
        if works_plainly -O2 $flags; then records "pathprof-cc -Werror -O2 $flags $both"; else echo "not tried: $flags"; fi
    done
    records "pathprof-cc -g0 -O2 $both" "main=1 local=1,7 shared=1,7"
    records "pathprof-cc -Werror -x c-header both.h -o both.pch && pathprof-cc -include-pch both.pch -c -x c /dev/null &&
        pathprof-cc both.h -o other.pch && pathprof-cc $both"
    records "pathprof-cc -Werror -O2 -S main.c library.c && pathprof-cc -Werror main.s library.s -o program"
    records "pathprof-cc -O2 --pathprof-exclude='^(entry|shared)$' $both" "main=1 entry= local=1,7 shared="
    records "pathprof-cc -O2 --pathprof-exclude-file='library\.c$' $both" "main=1 entry= local=1 shared=8"
done

records "write_archive && pathprof-cc -Werror main.c library.a -o program"
records "pathprof-cc -c main.c library.c && pathprof-cc -r main.o library.o -o all.o && pathprof-cc all.o -o program"
records "pathprof-cc -Werror -E main.c >main.i && pathprof-cc -Werror -x c - -x none main.i -o program <library.c" "main=1 entry=1"
records "pathprof-c++ -Werror -x c++ $both"
printf '%s\r\n' '-c "main.c"' @inner.rsp >outer.rsp
echo "library.c --pathprof-exclude=ent'r'y" >inner.rsp
records "pathprof-cc -Werror @outer.rsp && pathprof-cc @<(echo main.o library.o) -o program" "main=1 entry= local=1,7"
printf '%s\n' '#define SIZE 4' '.data' '.zero SIZE' '.section .note.GNU-stack,"",%progbits' >data.S
records "pathprof-cc -Werror --pathprof-exclude=none data.S $both"
records "pathprof-cc -nodefaultlibs $both -lc"
pathprof-cc -Werror -M main.c >out
has out '^main.o: main.c'
pathprof-cc -v 2>err && pathprof-cc --version >out
has out 'clang version'

# Libraries: linked, with hidden symbols, and loaded twice by a host that records or does not.
echo '{ global: entry; local: *; };' >symbols.map
for flags in "" "-Wl,--version-script=symbols.map -Wl,-z,defs" "-nostdlib -lc"; do
    records "pathprof-cc -O2 -fPIC -shared library.c $flags -o library.so && pathprof-cc -O2 main.c ./library.so -o program"
    run runs --format csv
    [ "$(wc -l <out)" = 2 ] || fail "a program and its library wrote several runs"
done
cat >host.c <<'END'
#include <dlfcn.h>
int main(int count, char **arguments) {
    for (int i = 0; i < 2 && count == 1; i++) {
        void *library = dlopen("./library.so", RTLD_NOW);
        ((void (*)(int))dlsym(library, "entry"))(5);
        dlclose(library);
    }
}
END
records "cc host.c -ldl -o program" "entry=2 local=10 main="
records "pathprof-cc host.c -ldl -o program" "entry=2 local=10 main=1"
./program without the library
calls entry=2 main=2
pathprof-cc -O0 -fPIC -shared library.c -o library.so
./program
calls entry=2 main=1

# A final link by plain cc.
sed "s|^recorderdir=.*|recorderdir=$BUILD_TREE/recorder|" "$BUILD_TREE/src/runtime/pathprof-record.pc" >pathprof-record.pc
export PKG_CONFIG_PATH=$WORK
records "pathprof-cc -O2 -c main.c library.c && cc main.o library.o $(pkg-config --libs pathprof-record) -o program"
records "cc -static main.o library.o $(pkg-config --static --libs pathprof-record) -o program"

if command -v ccache >/dev/null; then
    export CCACHE_DIR=$WORK/cache
    for _ in 1 2; do
        records "ccache pathprof-cc -c main.c && ccache pathprof-cc -c library.c && ccache pathprof-cc main.o library.o -o program"
    done
    records "ccache pathprof-cc --pathprof-exclude=entry -c library.c && pathprof-cc main.o library.o -o program" "main=1 entry="
fi
cp main.c main.cpp
sed -i 's/^void entry/#ifdef __cplusplus\nextern "C"\n#endif\n&/' both.h
if command -v cmake >/dev/null; then
    printf '%s\n' 'cmake_minimum_required(VERSION 4.4)' 'project(sample C CXX)' 'add_library(library SHARED library.c)' \
        'add_executable(program main.cpp)' 'target_link_libraries(program library)' >CMakeLists.txt
    records "CC=pathprof-cc CXX=pathprof-c++ cmake -B cmake -DCMAKE_BUILD_TYPE=Release && cmake --build cmake && cp cmake/program ." \
        "main=1 entry=1 local=1,7"
fi
if command -v meson >/dev/null; then
    echo "project('sample', 'c', 'cpp')
executable('program', 'main.cpp', link_with: shared_library('library', 'library.c'))" >meson.build
    records "CC=pathprof-cc CXX=pathprof-c++ meson setup meson && meson compile -C meson && ln -s meson/program ." \
        "main=1 entry=1 local=1,7"
fi

stops 'start-up code, which -nostdlib leaves out' pathprof-cc -nostdlib main.c library.c
stops 'add -lc' pathprof-cc -nodefaultlibs main.c library.c
stops 'Linux only' pathprof-cc --target=wasm32 main.c library.c
stops 'legacy pass manager' pathprof-cc -flegacy-pass-manager -c main.c
printf '#!/bin/sh\necho "Some clang version 99.1.0"\n' >clang-99
chmod +x clang-99
PATHPROF_CLANG=./clang-99 stops 'no pass for ./clang-99.*install llvm-99-dev' pathprof-cc -c main.c
PATHPROF_CLANG=absent-clang stops 'absent-clang, which is not installed' pathprof-c++ -c main.c
PATHPROF_CLANG=true stops 'not clang 14 or later' pathprof-cc -c main.c
! pathprof-cc --pathprof-exclude='(' -c main.c 2>err || fail "a bad pattern passed"
has err "pathprof: bad pattern '\\('"
