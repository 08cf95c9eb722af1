// What is chosen: its heading, above its listing and its graph.

const FLOW_NAMES = { count: "path executions", branches: "executed branches", instructions: "executed instructions" };
const START_WORDS = { entry: "From the entry", loop: "From the loop's top", cut: "From a cut" };
const END_WORDS = { exit: "exit", cut: "cut", call: "stops in a call" };
const MOST_STEPS_LISTED = 400;

// What paths' shares are of. Functions' counts also take in the paths that never finished.
function flowName(data) {
    const hasUnfinished = data.kind === "path" && records(data.stats)[0].note.includes("unfinished");
    return hasUnfinished && data.flow !== "count" ? `${data.flow} on finished paths` : FLOW_NAMES[data.flow];
}

// An estimate whose bounds meet is no guess.
function isSettled(path) {
    return path.least !== undefined && path.least !== null && !markOf(path.least) && path.least === path.most;
}

function describeCount(path) {
    if (isSettled(path)) return `Ran ${phrase(path.least, "time")}; the counters allow no other count`;
    if (!path.routeKey) return `This number was counted ${phrase(path.count, "time")}`;
    if (path.least === undefined) return `Ran ${phrase(path.count, "time")}`;
    const bounds = `${formatCount(path.least)} to ${formatCount(path.most)}`;
    return `Ran ${phrase(path.count, "time")}; the counters allow ${bounds}`;
}

function pathFacts(path, flow) {
    return [
        describeCount(path),
        path.instructions !== null && `${phrase(path.instructions, "instruction")} each`,
        path.percent !== null && `${formatPercent(path.percent, MARK_WORDS)} of ${flow}`,
    ];
}

function pathWarning(path) {
    if (!path.routeKey) {
        const bound = markOf(path.count) ? "" : ` Each of them ran at most ${phrase(path.count, "time")}.`;
        return `This number is ambiguous: LLVM's 32 bits give it to several paths, so none is marked.${bound}`;
    }
    if (path.least !== undefined && !isSettled(path)) {
        return amount(path.least) > 0 && markOf(path.least) !== "~"
            ? `Estimated: this path ran at least ${phrase(digitsOf(path.least), "time")}, but was not counted itself.`
            : "Estimated: this profile does not count paths, so this one may not have run as shown.";
    }
    if (path.note.includes("saturated"))
        return "The counter stopped at its highest value, so the path ran at least this often.";
    return doubtOf(path.note) && `This count is noted: ${path.note}.`;
}

function functionFacts(owner, kind) {
    const share = owner.percent !== null && `${formatPercent(owner.percent, MARK_WORDS)} of all`;
    const calls = `Called ${phrase(owner.calls, "time")}`;
    if (kind === "function") return [calls, share && `${share} calls`, owner.source];
    return [
        calls,
        `${phrase(owner.executed, "instruction")} executed${share ? `, ${share}` : ""}`,
        owner.paths !== null && `${formatCount(owner.paths)} of ${phrase(owner.possible, "path")} counted`,
        owner.source,
    ];
}

function branchFacts(row) {
    return [
        `Ran ${phrase(row.count, "time")}`,
        describeBias(row),
        row.misses !== null && `always guessing that gives ${phrase(row.misses, "miss", "misses")}`,
    ];
}

// `given` has a part for each way of the predictor, such as "true: 97.0% false".
function describePredictor(row, code) {
    if (row.predictor_block === null) {
        const isStudied = row.saved !== null && amount(row.misses) > 0;
        return isStudied && html("p", { class: "faint" }, "No earlier decision of its paths was found to predict it.");
    }
    const predictor = branchName(code.blocks[row.predictor_block].branch);
    const cases = row.given
        .split("; ")
        .map((part) => html("li", {}, part === "..." ? "\u2026" : `when that went ${part}`));
    return html(
        "div",
        { id: "predictor" },
        ["Knowing ", html("b", {}, predictor), ` would save ${formatCount(row.saved, MARK_WORDS)} of those:`],
        html("ul", {}, cases),
    );
}

class Detail {
    constructor(data, onListPaths) {
        Object.assign(this, { data, onListPaths });
        this.heading = html("section", { class: "panel heading", "aria-live": "polite" });
        this.listing = new Listing((key) => this.pickKey(key));
        this.graph = new Graph((block) => this.pickBlock(block));
        this.stepList = html("nav", { class: "steps", "aria-label": "Steps" });
        this.element = html(
            "div",
            { class: "column" },
            this.heading,
            html("div", { class: "panes" }, this.listing.element, splitter("Size of the code"), this.graph.element),
        );
    }

    describeEnd() {
        const { code, route } = this;
        if (route.end !== "loop") return END_WORDS[route.end];
        if (route.start === "loop" && route.header === route.blocks[0]) return "repeats";
        return `loop at ${code.blockName(code.blocks[route.header])}`;
    }

    // Of a very long path, only the steps around the current one have buttons.
    drawSteps() {
        const { steps } = this;
        const first = clamp(this.step - MOST_STEPS_LISTED / 2, 0, Math.max(0, steps.length - MOST_STEPS_LISTED));
        const listed = steps.slice(first, first + MOST_STEPS_LISTED);
        const aside = (text) => html("span", { class: "faint" }, text);
        const gap = (count) => count > 0 && aside(`\u22ef ${phrase(count, "step")}`);
        const buttons = listed.map((step, place) => {
            const index = first + place;
            const state = { "aria-current": index === this.step, tabindex: -1 };
            return html(
                "button",
                { title: `Step ${index + 1}`, ...state, onclick: () => this.goToStep(index) },
                step.name,
            );
        });
        refill(
            this.stepList,
            aside(START_WORDS[this.route.start] + (this.code.source ? ", lines" : "")),
            gap(first),
            buttons,
            gap(steps.length - first - listed.length),
            aside(`\u2192 ${this.describeEnd()}`),
        );
        keepInSight(this.stepList, buttons[this.step - first]);
    }

    drawHeading(owner, { subject, facts, more, warning }) {
        const title = html(
            "h2",
            { class: "grow" },
            html(
                "a",
                { class: "name", href: owner.link, title: `${owner.function}\n${owner.symbol}` },
                functionName(owner),
            ),
            subject && html("span", {}, subject),
        );
        const listButton =
            owner.listedPaths > 0 &&
            button(
                `List its ${phrase(owner.listedPaths, "path")}`,
                "Keep only this function's paths in the table (Enter)",
                () => this.onListPaths(owner),
                { id: "scope" },
            );
        refill(
            this.heading,
            html(
                "div",
                {},
                html("div", { class: "title" }, title, listButton),
                html("p", { id: "facts" }, facts.filter(Boolean).join(" \u00b7 ")),
                more,
            ),
            warning && html("p", { class: "notice" }, warning),
        );
    }

    describe(record) {
        if (record.tab === "paths") {
            const subject = `path ${record.numbers.join(" = ")}`;
            return {
                subject,
                facts: pathFacts(record, flowName(this.data)),
                more: this.route && this.stepList,
                warning: pathWarning(record),
            };
        }
        const warning = record.note && `These counts are noted: ${record.note}.`;
        if (record.tab === "branches") {
            const subject = `branch at ${branchName(this.code.blocks[record.block].branch)}`;
            return { subject, facts: branchFacts(record), more: describePredictor(record, this.code), warning };
        }
        return { facts: functionFacts(record, this.data.kind), warning };
    }

    // A branch is shown in two steps: its predictor, and itself.
    show(record) {
        const owner = record.owner ?? record;
        const code = (this.code = owner.code());
        const route = (this.route = record.tab === "paths" ? routeOf(record) : null);
        let marked = route;
        this.steps = route ? code.steps(route) : [];
        if (record.tab === "branches") {
            marked = { blocks: [record.predictor_block, record.block].filter((block) => block !== null) };
            this.steps = marked.blocks.map((block) => ({ key: code.branchKey(block), blocks: [block] }));
        }
        this.drawHeading(owner, this.describe(record));
        this.markStep(-1);
        this.graph.show(code, marked, this.steps);
        this.listing.show(code, this.steps, route ? code.decisions(route) : [], this.data.isInstrumented);
    }

    markStep(index) {
        this.step = index;
        if (this.route) this.drawSteps();
    }

    goToStep(wanted) {
        if (!this.steps.length) return;
        const index = clamp(wanted, 0, this.steps.length - 1);
        this.markStep(index);
        this.listing.point([this.steps[index].key], true);
        this.graph.point(this.steps[index].blocks, true);
    }

    // Of the blocks that share a line, those on the route are meant. With none there, the busiest comes first.
    pickKey(key) {
        const { code } = this;
        const onRoute = this.steps.filter((step) => step.key === key).flatMap((step) => step.blocks);
        const all = code.blocks
            .filter((block) => block.isShown && code.keysOf(block).includes(key))
            .sort((a, b) => (amount(b.count) || 0) - (amount(a.count) || 0));
        this.markStep(this.steps.findIndex((step) => step.key === key));
        this.listing.point([key], false);
        this.graph.point(onRoute.length ? onRoute : all.map((block) => block.index), true);
    }

    pickBlock(index) {
        this.markStep(this.steps.findIndex((step) => step.blocks.includes(index)));
        this.listing.point(this.code.keysOf(this.code.blocks[index]), true);
        this.graph.point([index], false);
    }
}
