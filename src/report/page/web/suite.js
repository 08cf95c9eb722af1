// A suite's index: one row for each benchmark, with a link to its page.

const MEANINGS = {
    input: "the profile, from the folder that it shares with its module",
    possible_paths: "how many paths the program's functions have",
    executed_paths: "how many of those ran",
    total_flow: "all executions of paths, each weighed as --flow says: by its instructions, if not given",
    paths_90: "the fewest paths that carry 90% of the flow",
    hot_paths: "paths with at least the part of the flow that --hot gives: 0.125%, if not given",
    hot_share: "the hot paths' part of the flow",
    coverage: "the part of the flow that an edge profile would settle",
    accuracy: "the part of the hot paths' flow that estimates from an edge profile would find",
    functions: "how many functions the profile has",
    functions_run: "how many of those ran",
    counters: "how many counters a modern profile has",
    counters_hit: "how many of those are not 0",
    counters_total: "their sum",
    repeats: "the profile from which the averages already have this row's runs",
    error: "why the row has no figures",
    note: "why some counts are bounds (\u2265, \u2264) or approximate (~)",
};

// With several thresholds, a column's name ends in its own.
function meaningOf(name) {
    return MEANINGS[name] ?? MEANINGS[name.replace(/_[\d.e+-]+$/, "")];
}

const sumOf = (values) => values.reduce((sum, value) => sum + value, 0);

// By the names of the table's footer rows. Each takes at least one value, in rising order.
const AVERAGES = {
    mean: (values) => sumOf(values) / values.length,
    median: (values) => (values[(values.length - 1) >> 1] + values[values.length >> 1]) / 2,
    geomean: (values) => Math.exp(sumOf(values.map(Math.log)) / values.length),
};

// A run counts once. A row that repeats another's stands in for that one if the filter hides it.
function rowsToAverage(rows) {
    const counted = new Set(rows.filter((row) => !row.repeats).map((row) => row.profile));
    return rows.filter((row) => !row.repeats || (!counted.has(row.profile) && counted.add(row.profile)));
}

// A footer row, worked out again for only these rows.
function averageOver(rows, footer, columns) {
    // Its note is about all the rows. The marks say what holds for these.
    const result = { ...footer, note: null };
    for (const { name, type } of columns) {
        if (type === "text" || footer[name] === null) continue;
        const cells = rows.map((row) => row[name]).filter((cell) => cell !== null);
        const values = cells.map(amount).sort((a, b) => a - b);
        const mark = cells.map(markOf).reduce(joinMarks, "");
        result[name] = values.length ? withMark(mark, AVERAGES[footer.benchmark](values)) : null;
    }
    return result;
}

function suiteGrid(data) {
    const rows = records(data.suite).map((record, i) => ({
        ...record,
        page: data.links[i],
        profile: data.profiles[i],
    }));
    const benchmarks = rows.slice(0, rows.length - data.suite.footerCount);
    const footers = rows.slice(benchmarks.length);
    const columns = columnsOf(data.suite).map((column) => ({ ...column, meaning: meaningOf(column.name) }));
    columns[0].show = (row) => (row.page ? pageLink(row.page, row.benchmark) : row.benchmark);
    const grid = new Grid({
        label: "benchmarks",
        records: benchmarks,
        columns,
        footersOf: (shown) =>
            shown.length === benchmarks.length
                ? footers
                : footers.map((footer) => averageOver(rowsToAverage(shown), footer, columns)),
        matches: (row, word) => hasWord(word, row.benchmark, row.input, row.note, row.error),
        onChoose: (row, isClick) => (isClick && row.page ? openBenchmark(row) : grid.mark(row)),
        onSort: (column, rises) => keepSetting("sort", `${rises ? "" : "-"}${column.name}`),
    });
    return grid;
}

function openBenchmark(row) {
    if (row?.page) location.assign(pageAddress(row.page));
}

function startSuite(data) {
    const grid = suiteGrid(data);
    const status = html("span", { class: "faint", role: "status" });
    const applyFilter = () => {
        grid.filter(search.value);
        keepSetting("filter", search.value);
        const isNarrowed = grid.shown.length < grid.records.length;
        status.textContent = isNarrowed
            ? `${formatCount(grid.shown.length)} of ${formatCount(grid.records.length)}`
            : "";
    };
    const search = searchField(applyFilter, () => grid);
    const failures = grid.records.filter((row) => row.error);
    const legend = grid.columns.filter((column) => column.meaning).map((column) => [column.heading, column.meaning]);
    refill(
        document.body,
        pageHeader({
            title: "Benchmark suite",
            subtitle: phrase(grid.records.length, "benchmark") + (failures.length ? `, ${failures.length} failed` : ""),
        }),
        html(
            "main",
            { class: "single" },
            html(
                "section",
                { class: "panel tables" },
                html("div", { class: "bar" }, search, status),
                grid.element,
                failures.length > 0 &&
                    html(
                        "div",
                        { class: "notice failures" },
                        failures.map((row) => html("p", {}, row.error)),
                    ),
                html(
                    "details",
                    { class: "legend" },
                    html("summary", {}, "What the headings mean"),
                    definitions(legend),
                ),
            ),
        ),
    );
    const [, falls, name] = /^(-?)(.*)$/s.exec(setting("sort"));
    const sortColumn = grid.columns.find((column) => column.name === name);
    if (sortColumn) grid.sortBy(sortColumn, !falls);
    search.value = setting("filter");
    applyFilter();
    grid.element.focus();
    bindGridKeys(() => grid);
    bindKeys({ "/": () => search.focus(), Enter: () => openBenchmark(grid.chosen) });
}
