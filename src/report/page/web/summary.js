// The headline figures, and the tab with the notes, the runs, every statistic and the keys.

const KEY_HELP = [
    ["\u2191 \u2193  j k", "Previous or next row"],
    ["\u2190 \u2192", "Step along the path"],
    ["Enter", "List the function's paths"],
    ["/", "Filter; Esc clears it"],
    ["p f s", "Paths, functions or summary"],
    ["o", "Only the path's code, or all"],
    ["+ - 0", "Zoom the graph in, out or to fit"],
];

function definitions(pairs, attributes = {}) {
    return html(
        "dl",
        attributes,
        pairs.map(([term, value]) => html("div", {}, html("dt", {}, term), html("dd", {}, value))),
    );
}

function headlineFigures(data, functions) {
    const [stats] = records(data.stats);
    const ran = formatCount(functions.length) + (stats.functions === null ? "" : ` of ${formatCount(stats.functions)}`);
    const figures = [
        [FLOW_NAMES[data.flow], data.kind === "function" ? null : stats.total_flow],
        ["paths ran", stats.executed_paths],
        ["make 90%", stats.paths_90],
    ]
        .filter(([, count]) => count !== null)
        .map(([term, count]) => [term, formatCount(count)]);
    figures.push(["functions ran", ran]);
    if (data.kind !== "path" && stats.block_coverage !== null)
        figures.push(["of blocks ran", formatPercent(stats.block_coverage)]);
    return definitions(figures, { class: "figures" });
}

function profileWarning(data) {
    if (!data.module) return "No module was given, so there are no names, code or graphs. Add the program's .bc file.";
    if (data.kind === "function") return "This profile counts only calls, which say nothing of paths.";
    return data.kind !== "path" && `Paths are estimated from ${data.kind} counters, taking branches to be independent.`;
}

function describeRun([number, command]) {
    return html("p", {}, `${number}. `, html("code", {}, command || "(no command line)"));
}

function aboutPanel(data) {
    const stats = data.stats?.columns.map(([name, label, type], i) => [
        label,
        name === "note" ? data.stats.rows[0][i] : formatCell(data.stats.rows[0][i], type) || "?",
    ]);
    const section = (title, ...children) => html("section", {}, html("h3", {}, title), ...children);
    return html(
        "div",
        { class: "about", tabindex: 0, role: "tabpanel" },
        data.notes.length > 0 &&
            section(
                "Notes",
                data.notes.map((note) => html("p", { class: "doubt" }, note)),
            ),
        section("Files", html("p", {}, data.module), html("p", {}, data.profile)),
        section(
            "Runs",
            data.runs.map(describeRun),
            data.runCount > data.runs.length &&
                html("p", {}, `and ${formatCount(data.runCount - data.runs.length)} more`),
        ),
        stats && section("Statistics", definitions(stats.filter(([, value]) => value))),
        section("Keys", definitions(KEY_HELP)),
    );
}
