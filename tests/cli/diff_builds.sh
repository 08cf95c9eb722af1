# diff, batch and the exports on recorded profiles, of two builds whose differences are known by construction.
. "$SOURCE_TREE/tests/cli/record_lib.sh"

# build FOLDER BODY_OF_EDITED NAME_OF_EXTRA CASE FILES...
build() {
    mkdir -p "$1"
    cat >"$1/main.c" <<END
volatile int sink;
void left(void), right(void);
void $3(void) { sink++; }
void kept(int i) { if (i < LIMIT) sink++; }
void edited(int i) { $2 }
void cases(int i) { switch (i) { case 1: sink++; break; case $4: sink--; } }
int main(void) { for (int i = 0; i < 10; i++) kept(i), edited(i), cases(i); $3(); left(); right(); }
END
    # Namesakes with one graph, which only their files tell apart.
    echo 'static void local(void) {} void left(void) { local(); }' >"$1/left.c"
    echo 'static void local(void) {} void right(void) { local(); local(); local(); }' >"$1/right.c"
    (cd "$1" && pathprof-cc -g "${@:5}" -o program && ./program)
}
build v1/demo 'sink++;' gone 2 -DLIMIT=3 main.c left.c right.c
build v2/demo 'if (i & 1) sink++;' fresh 5 -DLIMIT=8 right.c left.c main.c
old=v1/demo/llvmprof.out new=v2/demo/llvmprof.out

run diff --format csv --columns function,compared,status,old_count,new_count --exclude 'main|left|right' $old $new
tail -n +2 out | sort >rows
same rows - <<'END'
cases,total,changed,10,10
edited,total,changed,10,10
fresh,total,added,0,1
gone,total,removed,1,0
kept,path,,3,8
kept,path,,7,2
local,path,,1,1
local,path,,3,3
END
# The example of doc/metrics.md.
run diff --summary --format csv --flow count --function 'kept|edited|gone|fresh' \
    --columns overlap,functions_unchanged,functions_changed,functions_removed,functions_added,new_by_totals $old $new
has out '^71.428571,1,1,1,1,52.380952$'
mv out expected
run batch --old v1 --new v2 --format csv --flow count --function 'kept|edited|gone|fresh' --averages none \
    --columns "$(head -n 1 expected)" .
same out expected
cat $old $new >both.out
run diff --summary --format csv --flow count --function 'kept|edited|gone|fresh' --columns "$(head -n 1 expected)" \
    --run 1 --run 2 both.out
same out expected

# Each build in a file gets a row, with no module, and a run counts once.
run batch --format csv --columns profile,module,runs,functions,repeats --out-dir .reports .
same out - <<END
profile,module,runs,functions,repeats
./both.out,,1,9,
./both.out,,1,9,
./$old,,1,9,both.out
./$new,,1,9,both.out
,,1.000000,9.000000,
END
has ".reports/$new.txt" fresh
run batch --columns benchmark v1
has out '^demo$'

run export --to lcov $old
has out '^FNDA:3,local$'
has out '^FNDA:10,kept$'
run export --to callgrind $old
[ "$(grep -c '^fn=.* local #[0-9]*$' out)" = 2 ] || fail "namesakes were merged"
run export --to pprof -o profile.gz $old
gzip -dc profile.gz | grep -ac 'path 0 of kept' >/dev/null || fail "the paths are missing"
run export --to dot --path kept:0 --neighbours $old
has out 'path 0 ran [37] times'
