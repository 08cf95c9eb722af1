# A path is its route, however many numbers it has.
. "$SOURCE_TREE/tests/cli/lib.sh"
module=$FILES/continues/program.bc paths=$FILES/continues/path.llvmprof.out edges=$FILES/continues/edge.llvmprof.out

run report --format csv --columns path,numbers,count "$module" "$paths"
same out - <<END
path,numbers,count
4,4 7,500
3,3 6,499
0,0,1
8,8,1
END
run paths --format csv --sort path --columns path,after,count "$module" "$paths"
has out '^3,[0-9]+,'
[ "$(grep -E '^(3|6),' out | cut -d, -f2 | sort -u | wc -l)" = 2 ] || fail "twins should come after different blocks"

run stats --format csv --columns possible_paths,path_numbers,executed_paths,coverage "$module" "$paths"
has out '^6,9,4,99\.[0-9]+$'
run functions --format csv --columns paths,possible,path_numbers "$module" "$paths"
has out '^4,6,9$'

# Number 5 is the route of 8, which ran.
run annotate --path main:5 "$module" "$paths"
has out 'path 5 ran 1 time, under the number 8'

# The same routes under other numbers are no change.
{ arguments './program ' && words 5 1 1 2 0 1 8 1; } >old.out
{ arguments './program ' && words 5 1 1 2 0 1 5 1; } >new.out
run diff --force --summary --format csv --columns overlap,vanished,new "$module" old.out new.out
has out '^100\.0+,0,0$'

run paths --format csv --top 2 --columns numbers,least,most "$module" "$edges"
same out - <<END
numbers,least,most
3 6,499,500
4 7,499,500
END

# A shorter list of estimates is the start of a longer one, and each of them can be marked.
wrapped=("$FILES/wrapped/program.bc" "$FILES/wrapped/edge.llvmprof.out")
run paths --format csv --top 0 --columns function,path,count "${wrapped[@]}"
mv out all
for top in 1 7 43 500; do
    run paths --format csv --top $top --columns function,path,count "${wrapped[@]}"
    head -n $((top + 1)) all | same out -
done
tail -n +2 all | sort -t, -k2,2n | tail -n 1 | IFS=, eval 'read -r name number _; [ "$number" -gt 4294967295 ] && run annotate --ir --path "$name:$number" "${wrapped[@]}"' ||
    fail "an estimate past 2^32 should be listed and accepted"

# Cuts make far fewer numbers than there are routes.
run functions --format csv --function '^cut_twice' --columns possible,path_numbers "$FILES/wide/"{program.bc,path.llvmprof.out}
tail -n 1 out | awk -F, '{ exit !($1 > 100 * $2) }' || fail "possible should be counted before cuts"
