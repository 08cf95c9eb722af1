// The rows of a profile's tables, and how each table shows them. A path's or a branch's function is its `owner`.

const RANK_COLUMN = { name: "rank", heading: "#", type: "id" };
const SHARE_COLUMN = { name: "percent", heading: "share", type: "percent", isMeter: true, isCount: true };
const FUNCTION_COLUMN = {
    name: "function",
    heading: "function",
    type: "text",
    width: "minmax(7ch, 1fr)",
    show: (row) => html("span", { class: "name" }, functionName(row.owner ?? row)),
};
// The Itanium C++ ABI's codes for the several functions that one constructor or destructor becomes.
const VARIANTS = { C1: "complete", C2: "base", C3: "allocating", D0: "deleting", D1: "complete", D2: "base" };

function countColumn(name, heading = name) {
    return { name, heading, type: "number", isCount: true };
}

// Where room is short, the scope gives way first, and the variant stays.
function functionName({ function: name, variant }) {
    const end = name.slice(0, Math.max(0, name.indexOf("("))).lastIndexOf("::");
    return [
        end > 0 && html("span", { class: "clip scope" }, name.slice(0, end)),
        html("span", { class: "clip" }, name.slice(Math.max(0, end))),
        variant && html("small", {}, variant),
    ];
}

// Gives a `variant` to functions that demangle alike, from where their symbols first differ.
function tellApart(namesakes) {
    const [{ symbol }] = namesakes;
    let place = 0;
    while (place < symbol.length && namesakes.every((other) => other.symbol[place] === symbol[place])) place++;
    const variants = namesakes.map((owner) => VARIANTS[owner.symbol.slice(place - 1, place + 1)]);
    const areTelling = variants.every(Boolean) && new Set(variants).size === variants.length;
    namesakes.forEach((owner, i) => (owner.variant = areTelling ? variants[i] : `#${owner.function_id}`));
}

function readFunctions(data) {
    const byName = new Map();
    const functions = records(data.functions).map((row) => {
        let code;
        const owner = { ...row, tab: "functions", link: `#function=${row.function_id}`, listedPaths: 0 };
        owner.code = () => (code ??= new Code(data, row.function_id));
        // "At least nothing" is no share at all.
        if (owner.executed === ">=0") owner.percent = null;
        if (!byName.has(row.function)) byName.set(row.function, []);
        byName.get(row.function).push(owner);
        return owner;
    });
    for (const namesakes of byName.values()) if (namesakes.length > 1) tellApart(namesakes);
    return functions;
}

function readPaths(data, owners) {
    let cumulative = 0;
    return records(data.paths).map((row, i) => {
        const owner = owners.get(row.function_id);
        const numbers = row.numbers.split(" ");
        owner.listedPaths++;
        cumulative = addShares(cumulative, row.percent ?? 0);
        return {
            ...row,
            tab: "paths",
            link: `#path=${row.function_id}:${numbers[0]}`,
            owner,
            function: owner.function,
            path: numbers[0],
            numbers,
            cumulative,
            routeKey: data.routes?.[i],
        };
    });
}

function readBranches(data, owners) {
    return records(data.branches).map((row) => {
        const owner = owners.get(row.function_id);
        const link = `#branch=${row.function_id}:${row.block}`;
        return { ...row, tab: "branches", link, owner, function: owner.function };
    });
}

// Null if the path's number is ambiguous, or there is no module.
function routeOf(path) {
    return path.routeKey && path.owner.code().route(path.routeKey);
}

// A very long route comes without words.
function describeRoute(path) {
    if (!path.routeKey) return null;
    const [, , words] = path.routeKey;
    if (words) return words.replaceAll(" -> ", " \u2192 ").replaceAll(" ... ", " \u2026 ");
    const decisions = path.owner.code().decisions(routeOf(path));
    const last = decisions.at(-1);
    return [phrase(decisions.length, "decision"), last && `, the last at ${branchName(last.branch)}: ${last.word}`];
}

function passesThrough(path, word) {
    const blocks = path.routeKey && path.owner.code().blocksAt(word);
    return blocks?.size > 0 && routeOf(path).blocks.some((block) => blocks.has(block));
}

// A route's words are searched for conditions and outcomes. passesThrough() knows its lines better.
function isInWords(word, words = "") {
    return !/^\d|:\d*$/.test(word) && hasWord(word, words);
}

function doubtOf(note) {
    const words = note.replace("estimated", "").trim();
    return words && html("span", { class: "doubt" }, `${words} `);
}

// The first number has the column, and the others of the same route start the line below.
function pathGrid(data, paths, onChoose) {
    const link = (path) => html("a", { href: path.link, tabindex: -1 }, path.path);
    const others = (path) => path.numbers.length > 1 && html("b", {}, `also path ${path.numbers.slice(1).join(", ")} `);
    return new Grid({
        label: "paths",
        linesBelow: 2,
        records: paths,
        onChoose,
        columns: [
            RANK_COLUMN,
            SHARE_COLUMN,
            countColumn("count", data.kind === "path" ? "count" : "estimate"),
            FUNCTION_COLUMN,
            { name: "path", heading: "path", type: "id", show: link },
        ],
        below: data.module && ((path) => [doubtOf(path.note), others(path), describeRoute(path)].flat()),
        matches: (path, word) =>
            hasWord(word, path.function, path.owner.symbol, path.owner.variant, ...path.numbers, path.note) ||
            isInWords(word, path.routeKey?.[2]) ||
            passesThrough(path, word),
    });
}

function describeFunction(owner) {
    const facts = [
        owner.source,
        owner.paths !== null && phrase(owner.paths, "path"),
        owner.blocks_run !== null &&
            owner.blocks_run !== ">=0" &&
            `${formatCount(owner.blocks_run)} of ${phrase(owner.blocks, "block")} ran`,
    ];
    return [doubtOf(owner.note), facts.filter(Boolean).join(" \u00b7 ")];
}

function functionGrid(data, functions, onChoose) {
    let amounts = data.module ? ["executed", "calls"] : ["count", "paths"];
    if (data.kind === "function") amounts = ["calls"];
    return new Grid({
        label: "functions",
        records: functions,
        onChoose,
        columns: [RANK_COLUMN, SHARE_COLUMN, FUNCTION_COLUMN, ...amounts.map((name) => countColumn(name))],
        below: data.module && describeFunction,
        matches: (owner, word) =>
            hasWord(
                word,
                owner.function,
                owner.symbol,
                owner.variant,
                owner.note,
                owner.source?.replace(/:\d+$/, ""),
            ) ||
            (Boolean(data.module) && owner.code().blocksAt(word).size > 0),
    });
}

function describeBias(row) {
    return row.bias !== null && `${formatPercent(row.bias)} ${row.way}`;
}

function describeBranch(row) {
    const { blocks } = row.owner.code();
    const facts = [
        [row.branch, blocks[row.block].branch.condition].join(" "),
        describeBias(row),
        row.predictor_block !== null && `predicted by ${branchName(blocks[row.predictor_block].branch)}`,
    ];
    return [doubtOf(row.note), facts.filter(Boolean).join(" \u00b7 ")];
}

function branchGrid(data, branches, onChoose) {
    const saved = { ...countColumn("saved"), meaning: "Wrong guesses that knowing one earlier decision would save" };
    const misses = { ...countColumn("misses"), meaning: "Wrong guesses of one who always guesses the usual way" };
    const isAt = (row, word) => {
        const code = row.owner.code();
        const { place, condition } = code.blocks[row.block].branch;
        return isInWords(word, condition) || (Boolean(place) && code.placeTest(word)(place));
    };
    return new Grid({
        label: "branches",
        linesBelow: 2,
        records: branches,
        onChoose,
        // Only paths tell what predicts a branch.
        columns: [RANK_COLUMN, data.kind === "path" ? saved : countColumn("count"), misses, FUNCTION_COLUMN],
        below: describeBranch,
        matches: (row, word) => hasWord(word, row.function, row.owner.symbol, row.note) || isAt(row, word),
    });
}

function counterGrid(data) {
    const grid = new Grid({
        label: "counters",
        records: records(data.counters),
        columns: columnsOf(data.counters),
        matches: (row, word) => hasWord(word, row.counter),
        onChoose: (row) => grid.mark(row),
    });
    return grid;
}
