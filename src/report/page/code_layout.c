/* Graphviz places the boxes and routes the edges. It is given only numbers, and the page's script does the drawing. */
#include "base/sort.h"
#include "base/subprocess.h"
#include "report/page/code.h"

#include <math.h>

/* Sizes count blocks and edges. dot's time grows much faster than a graph does. */
enum { LARGEST_GRAPH = 6000, BATCH_SIZE = 3000, MOST_FAILURES = 3, TIME_LIMIT_IN_MS = 20000, MOST_OUTPUT = 64 << 20 };

/* The graphs for one process: order[first] up to order[end], smallest first. */
typedef struct {
    size_t first, end;
    bool lacks_dot;
} Batch;

typedef struct {
    const PageCode *code;
    Keyed *order; /* functions by their size */
    VEC(Batch) batches;
    Text *layouts; /* of each function, in dot's plain format; empty if there is none */
} Layouts;

/* Heavy edges are kept short and straight, so that hot paths read from top to bottom. */
static void put_graph(Writer *out, const Graph *graph, const GraphPart *part)
{
    put_string(out, "digraph {\ngraph [ranksep=0.28, nodesep=0.22];\nedge [arrowsize=0.6];\n"
                    "node [shape=box, fixedsize=true, width=1.3, height=0.48, label=\"\"];\n");
    put_layout_effort(out, part->block_count);
    for (uint32_t block = 0; block < graph->block_count; block++)
        if (part->has_block[block])
            put_format(out, "%u;\n", block);
    for (size_t i = 0; i < part->edges.count; i++) {
        const uint32_t edge = part->edges.items[i];
        put_format(out, "%u -> %u [weight=%ld];\n", graph->edges[edge].from, graph->edges[edge].to,
                   1 + lround(9 * graph_part_heat(part, part->branches.totals[edge])));
    }
    put_string(out, "}\n");
}

/* Takes the whole layouts that dot wrote, and returns the place of the first graph that has none. */
static size_t take_layouts(Layouts *layouts, size_t next, size_t end, const char *output, Arena *arena)
{
    static const char last_line[] = "\nstop\n";
    for (const char *stop; next < end && (stop = strstr(output, last_line)); output = stop + strlen(last_line))
        layouts->layouts[layouts->order[next++].index] = text_copy(arena, (Text){output, (size_t)(stop - output)});
    return next;
}

/* A graph that crashes dot costs only itself. One that takes too long costs the larger ones after it too. */
static bool lay_out_batch(void *context, size_t item, Worker *worker, Error *error)
{
    (void)error;
    static const char *const arguments[] = {"dot", "-Tplain", NULL};
    Layouts *layouts = context;
    Batch *batch = &layouts->batches.items[layouts->batches.count - 1 - item]; /* the slowest first */
    SubprocessOutcome outcome = SUBPROCESS_ENDED;
    for (size_t next = batch->first, failures = 0;
         next < batch->end && failures < MOST_FAILURES && outcome == SUBPROCESS_ENDED; next++, failures++) {
        Writer input = writer_to_memory(worker->scratch), output = writer_to_memory(worker->scratch);
        for (size_t i = next; i < batch->end; i++) {
            const uint32_t function = layouts->order[i].index;
            put_graph(&input, layouts->code->program->functions[function].graph, &layouts->code->parts[function]);
        }
        outcome = subprocess_run(&(Subprocess){arguments, writer_text(&input), TIME_LIMIT_IN_MS, MOST_OUTPUT}, &output);
        put_char(&output, '\0');
        next = take_layouts(layouts, next, batch->end, output.data, worker->arena);
    }
    batch->lacks_dot = outcome == SUBPROCESS_NOT_STARTED;
    return true;
}

static void plan_batches(Layouts *layouts)
{
    const PageCode *code = layouts->code;
    for (size_t i = 0; i < code->functions.count; i++) {
        const GraphPart *part = &code->parts[code->functions.items[i]];
        layouts->order[i] = (Keyed){part->block_count + part->edges.count, code->functions.items[i]};
    }
    sort_keyed(code->arena, layouts->order, code->functions.count);
    uint64_t size = 0;
    for (size_t i = 0; i < code->functions.count && layouts->order[i].key <= LARGEST_GRAPH; i++) {
        size += layouts->order[i].key;
        if (!i || size > BATCH_SIZE) {
            VEC_PUSH(code->arena, layouts->batches) = (Batch){i};
            size = layouts->order[i].key;
        }
        VEC_LAST(layouts->batches).end = i + 1;
    }
}

static void add_layout(Text layout, PageData *data)
{
    data_open(data, '[');
    for (const char *line = layout.data; *line; line += *line == '\n') {
        const size_t length = strcspn(line, "\n");
        data_text(data, (Text){line, length});
        line += length;
    }
    data_close(data, ']');
}

static void explain_missing(const Layouts *layouts, size_t missing, PageData *data)
{
    const PageCode *code = layouts->code;
    const bool lacks_dot =
        missing == code->functions.count && layouts->batches.count && layouts->batches.items->lacks_dot;
    data_key(data, "layoutProblem");
    if (lacks_dot) {
        data_text(data, text_of("Graphviz's dot could not be run when this page was written. Install Graphviz and "
                                "write the page again."));
        notes_add(code->notes, "Graphviz's dot cannot be run from PATH, so the page has no graphs; install graphviz");
        return;
    }
    data_text(data, text_of("It is too large for Graphviz's dot to lay out in time, or dot failed on it."));
    notes_add(code->notes,
              "the page lacks %zu graph%s: too large to lay out in time, or dot failed; try 'pathprof "
              "export --to dot'",
              missing, plural(missing));
}

bool code_add_layouts(const PageCode *code, PageData *data, Error *error)
{
    Layouts layouts = {code, NEW_RAW_ARRAY(code->arena, Keyed, code->functions.count),
                       .layouts = NEW_ARRAY(code->arena, Text, code->program->function_count)};
    plan_batches(&layouts);
    if (!pool_run(code->program->pool, layouts.batches.count, true, lay_out_batch, &layouts, error))
        return false;
    size_t missing = 0;
    data_key(data, "layouts");
    data_open(data, '{');
    for (size_t i = 0; i < code->functions.count; i++) {
        const uint32_t function = code->functions.items[i];
        if (layouts.layouts[function].length) {
            data_function_key(data, function);
            add_layout(layouts.layouts[function], data);
        } else {
            missing++;
        }
    }
    data_close(data, '}');
    if (missing)
        explain_missing(&layouts, missing, data);
    return true;
}
