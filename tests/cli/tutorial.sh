# Runs the tutorial's pathprof commands, and requires every line that it shows them printing.
. "$SOURCE_TREE/tests/cli/lib.sh"
ln -s "$SAMPLES" samples
mkdir bin
ln -s "$PATHPROF" bin/pathprof
export PATH=$WORK/bin:$BUILD_TREE:$PATH
unset LLVMPROF_OUTPUT
# Without a pass, the example of recording is left out.
unrecorded=
[ -n "$RECORDER_CLANGS" ] || unrecorded='/^\$ pathprof-cc /,/^```$/{/^```$/!d;};'

commands=0
while IFS= read -r line; do
    case $line in
    '$ '*)
        bash -c "${line#\$ }" >out 2>err </dev/null || fail "$line"
        commands=$((commands + 1))
        ;;
    '' | ...) ;;
    *) grep -Fxq -- "$line" out || fail "no line '$line'" ;;
    esac
done < <(sed -n "$unrecorded"'/^```console$/,/^```$/{/^```/!p;}' "$SOURCE_TREE/doc/tutorial.md" "$SOURCE_TREE/README.md")
[ "$commands" -ge 8 ] || fail "only $commands commands were found"
