#!/bin/bash
# Makes the profiles in this folder again. Each NAME.profraw is what the program wrote; NAME.proftext and NAME.profdata
# are what the same release's llvm-profdata made of it. Needs clang-N and llvm-profdata-N on PATH for each N below.
set -euo pipefail
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# profile RELEASE NAME SOURCE FLAG...
profile() {
    local release=$1 name=llvm-$1-$2
    shift 2
    "clang-$release" "$@" -o "$work/program"
    rm -f "$name.profraw"
    LLVM_PROFILE_FILE=$name${CONTINUOUS:-}.profraw "$work/program"
}

# with_text RELEASE NAME SOURCE FLAG...
with_text() {
    profile "$@"
    local keep=
    [ "$2" != vtables ] || keep=--keep-vtable-symbols
    "llvm-profdata-$1" merge -text $keep "llvm-$1-$2.profraw" -o "llvm-$1-$2.proftext"
    "llvm-profdata-$1" merge $keep "llvm-$1-$2.profraw" -o "llvm-$1-$2.profdata"
}

front=(tally.c -fprofile-instr-generate -fcoverage-mapping)
ir=(tally.c -O1 -fprofile-generate)
for release in 9 13 14 19 22; do
    with_text $release front "${front[@]}"
done
with_text 9 ir "${ir[@]}"
with_text 14 ir-32-bit "${ir[@]}" -m32
CONTINUOUS=%c with_text 14 continuous "${front[@]}" -mllvm -runtime-counter-relocation
with_text 18 mcdc "${front[@]}" -fcoverage-mcdc
with_text 19 mcdc-32-bit "${front[@]}" -fcoverage-mcdc -m32
with_text 19 context tally.c -O2 -fcs-profile-generate
with_text 19 temporal-bytes "${ir[@]}" -mllvm -pgo-temporal-instrumentation -mllvm -pgo-block-coverage
with_text 19 vtables --driver-mode=g++ shapes.cpp -O1 -fprofile-generate -mllvm -enable-vtable-value-profiling
with_text 22 mcdc "${front[@]}" -fcoverage-mcdc
profile 23 mcdc "${front[@]}" -fcoverage-mcdc
profile 14 debug-info "${ir[@]}" -g -mllvm -disable-vp -mllvm -debug-info-correlate
profile 19 binary-correlation "${front[@]}" -mllvm -profile-correlate=binary

rustc -Cinstrument-coverage parity.rs -o "$work/program"
LLVM_PROFILE_FILE=rustc-1.95.profraw "$work/program"
llvm-profdata-22 merge -text rustc-1.95.profraw -o rustc-1.95.proftext
