// The headline figures, and the tab with the notes, the runs, every statistic and the keys.

const KEY_HELP = [
    ["\u2191 \u2193  j k", "Previous or next row"],
    ["\u2190 \u2192", "Step along the path"],
    ["Enter", "List the function's paths"],
    ["/", "Filter by name, file:line or note; Esc clears it"],
    ["p f b s", "Paths, functions, branches or summary"],
    ["o", "Only the path's code, or all"],
    ["+ -", "Zoom the graph, as does Ctrl with the wheel"],
    ["r 0", "Fit the path, or the whole graph"],
];

function definitions(pairs, attributes = {}) {
    return html(
        "dl",
        attributes,
        pairs.map(([term, value]) => html("div", {}, html("dt", {}, term), html("dd", {}, value))),
    );
}

function headlineFigures(data) {
    const [stats] = records(data.stats);
    const ran =
        formatCount(stats.functions_run) + (stats.functions === null ? "" : ` of ${formatCount(stats.functions)}`);
    const figures = [
        [flowName(data), data.kind === "function" ? null : stats.total_flow],
        ["paths ran", stats.executed_paths],
        ["make 90%", stats.paths_90],
    ]
        .filter(([, count]) => count !== null)
        .map(([term, count]) => [term, formatCount(count)]);
    if (stats.functions_run !== null) figures.push(["functions ran", ran]);
    if (data.kind !== "path" && stats.block_coverage !== null)
        figures.push(["of blocks ran", formatPercent(stats.block_coverage)]);
    return definitions(figures, { class: "figures" });
}

function profileWarning(data) {
    if (!data.module) return "No module was given, so there are no names, code or graphs. Add the program's .bc file.";
    if (data.kind === "function") return "This profile counts only calls, which say nothing of paths.";
    return data.kind !== "path" && `Paths are estimated from ${data.kind} counters, taking branches to be independent.`;
}

function filterWarning(data, functions) {
    if (!data.isFiltered) return null;
    const share = sumShares(functions);
    return (
        `Filtered by --function or --exclude to ${phrase(functions.length, "function")}` +
        (share === null ? "" : `, with a share of ${formatPercent(share, MARK_WORDS)}`) +
        ". Totals and shares are those of the whole program."
    );
}

// Where and why the list of paths ends early, if it does.
function cutWarning(data, paths) {
    if (!data.paths?.leftOut) return null;
    const share = sumShares(paths);
    const noun = data.kind === "path" ? "path" : "estimate";
    return (
        `The list is cut after the ${phrase(paths.length, `heaviest ${noun}`)}` +
        (share === null ? "" : `, at ${formatPercent(share, MARK_WORDS)} of ${flowName(data)}`) +
        `. A larger --top keeps ${data.kind === "path" ? `the other ${formatCount(data.paths.leftOut)}` : "more"}.`
    );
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
