# Data flows one way through the folders of doc/architecture.md.
. "$SOURCE_TREE/tests/cli/lib.sh"

# may_include FOLDER OTHER...
may_include() {
    local folder=$1 allowed
    allowed=$(IFS='|' && echo "$*")
    grep -rh --include='*.[ch]' '^#include "' "$SOURCE_TREE/src/$folder" >includes || fail "src/$folder includes nothing"
    grep -Ev "^#include \"(($allowed)/|[^/]*\")" includes >out && fail "src/$folder includes from a folder below it"
    true
}

may_include base
may_include output base
may_include model base
may_include packet base model
may_include bitcode base model
may_include legacy base model packet bitcode
may_include recorded base model packet
may_include runtime packet
may_include instrument base model packet runtime
may_include profraw base output model
may_include files base model packet legacy recorded profraw
may_include analysis base model
may_include report base output model analysis
may_include suite base output model packet legacy profraw files analysis report
