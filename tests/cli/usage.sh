# Help, the version, and what wrong usage says.
. "$SOURCE_TREE/tests/cli/lib.sh"

run --version
has out '^pathprof [0-9]+\.[0-9]+'

list_verbs
for verb in "${verbs[@]}"; do
    run "$verb" --help
    has out "^Usage: pathprof $verb"
    has out '^  -o, --output FILE '
    sed -n '/^Example:/,$p' out >example
    has example '^  .*pathprof '
done

run_with 2 reprot
has err "Did you mean 'report'"
run_with 2 report --formt csv
has err 'Did you mean --format'
run_with 2 report --top
has err 'needs a value'
