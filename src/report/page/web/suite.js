// A suite's index: one row for each benchmark, with a link to its page.

function startSuite(data) {
    const rows = records(data.suite).map((record, i) => ({ ...record, link: data.links[i] && `./${data.links[i]}` }));
    const benchmarks = rows.slice(0, rows.length - data.suite.footerCount);
    const columns = columnsOf(data.suite);
    columns[0].show = (row) => (row.link ? html("a", { href: row.link }, row.benchmark) : row.benchmark);
    const open = (row) => row?.link && location.assign(row.link);
    const grid = new Grid({
        label: "benchmarks",
        records: benchmarks,
        footers: rows.slice(benchmarks.length),
        columns,
        onOpen: open,
        searchText: (row) => [row.benchmark, row.input, row.note, row.error].join(" "),
        onChoose: (row, isClick) => (isClick && row.link ? open(row) : grid.mark(row)),
    });
    const search = searchField(
        () => grid.filter(search.value),
        () => grid,
    );
    const failures = benchmarks.filter((row) => row.error);
    refill(
        document.body,
        pageHeader(
            "Benchmark suite",
            phrase(benchmarks.length, "benchmark") + (failures.length ? `, ${failures.length} failed` : ""),
        ),
        html(
            "main",
            { class: "single" },
            html(
                "section",
                { class: "panel tables" },
                html("div", { class: "bar" }, search),
                grid.element,
                failures.length > 0 &&
                    html(
                        "div",
                        { class: "notice failures" },
                        failures.map((row) => html("p", {}, row.error)),
                    ),
            ),
        ),
    );
    grid.draw();
    grid.element.focus();
    document.addEventListener("keydown", (event) => grid.handleKey(event));
    bindKeys({ j: () => grid.move(1), k: () => grid.move(-1), "/": () => search.focus() });
}
