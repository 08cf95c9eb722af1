// The chosen path or function: what it is, above its listing and its graph.

const FLOW_NAMES = { count: "path executions", branches: "executed branches", instructions: "executed instructions" };

function linkOf(record) {
    return record.path === undefined ? `#function=${record.function_id}` : `#path=${record.function_id}:${record.path}`;
}

// An estimate whose bounds meet is no guess.
function isSettled(path) {
    return typeof path.least === "number" && path.least === path.most;
}

function pathFacts(path, flow) {
    const bounds =
        path.least === undefined ? "" : `; the counters allow ${formatCount(path.least)} to ${formatCount(path.most)}`;
    return [
        isSettled(path)
            ? `Ran ${phrase(path.least, "time")}; the counters allow no other count`
            : `Ran ${phrase(path.count, "time")}${bounds}`,
        path.instructions !== null && `${phrase(path.instructions, "instruction")} each`,
        path.percent !== null && `${formatShare(path.percent)} of ${FLOW_NAMES[flow]}`,
    ];
}

function functionFacts(record, kind) {
    if (kind === "function")
        return [`Called ${phrase(record.calls, "time")}`, `${formatShare(record.percent)} of all calls`, record.source];
    return [
        `Called ${phrase(record.calls, "time")}`,
        record.executed !== null &&
            `${phrase(record.executed, "instruction")} executed, ${formatShare(record.percent)} of all`,
        record.paths !== null && `${formatCount(record.paths)} of ${phrase(record.possible, "path")} ran`,
        record.source,
    ];
}

function pathWarning(path) {
    if (!path.blocks)
        return "This number is ambiguous: LLVM's 32-bit numbering gives it to several paths, so none is marked.";
    if (path.least !== undefined && !isSettled(path))
        return "Estimated: this profile does not count paths, so this one may not have run as shown.";
    return (
        path.note.includes("saturated") &&
        "The counter stopped at its highest value, so the path ran at least this often."
    );
}

class Detail {
    constructor(data, onListPaths) {
        Object.assign(this, { data, onListPaths });
        this.heading = html("section", { class: "panel heading", "aria-live": "polite" });
        this.listing = new Listing((key) => this.pickKey(key));
        this.graph = new Graph((block) => this.pickBlock(block));
        this.element = html(
            "div",
            { class: "column" },
            this.heading,
            html("div", { class: "panes" }, this.listing.element, this.graph.element),
        );
        this.steps = this.stepButtons = [];
    }

    // The route's wording gives how it starts and ends.
    makeSteps(path) {
        const words = path.route.split(" -> ");
        const start = /^loop at/.test(words[0])
            ? "From the loop's top"
            : /^resumes/.test(words[0])
              ? "From a cut"
              : "From the entry";
        const header = !this.code.source && words.at(-1) !== "repeats" && this.code.blocks[path.header];
        this.stepButtons = this.steps.map((step, i) =>
            html("button", { title: `Step ${i + 1}`, tabindex: -1, onclick: () => this.goToStep(i) }, step.name),
        );
        return html(
            "nav",
            { class: "steps", "aria-label": "Steps" },
            html("span", { class: "faint" }, `${start}${this.code.source ? ", lines" : ""}`),
            this.stepButtons,
            html(
                "span",
                { class: "faint" },
                `\u2192 ${header ? `loop at ${this.code.blockName(header)}` : words.at(-1)}`,
            ),
        );
    }

    drawHeading(owner, path) {
        const facts = path ? pathFacts(path, this.data.flow) : functionFacts(owner, this.data.kind);
        const warning = path ? pathWarning(path) : owner.note && `These counts are noted: ${owner.note}.`;
        this.stepButtons = [];
        refill(
            this.heading,
            html(
                "div",
                {},
                html(
                    "div",
                    { class: "title" },
                    html(
                        "h2",
                        { class: "clip grow" },
                        html("a", { class: "clip", href: linkOf(owner), title: owner.function }, owner.function),
                        path && html("span", {}, `path ${path.path}`),
                    ),
                    owner.listedPaths > 0 &&
                        fill(
                            button(
                                `List its ${phrase(owner.listedPaths, "path")}`,
                                "Keep only this function's paths in the table",
                                () => this.onListPaths(owner),
                            ),
                            { id: "scope" },
                            [],
                        ),
                ),
                html("p", { id: "facts" }, facts.filter(Boolean).join(" \u00b7 ")),
                path?.blocks && this.makeSteps(path),
            ),
            warning && html("p", { class: "notice" }, warning),
        );
    }

    show(owner, path) {
        if (owner !== this.owner) this.code = new Code(this.data, owner.function_id);
        this.owner = owner;
        const route = path?.blocks ? path : null;
        this.steps = route ? this.code.steps(route) : [];
        this.step = -1;
        this.drawHeading(owner, path);
        this.graph.show(this.code, route, this.steps, this.data.layoutProblem);
        this.listing.show(this.code, this.steps, this.data.isInstrumented);
    }

    markStep(index) {
        this.step = index;
        this.stepButtons.forEach((step, i) => step.setAttribute("aria-current", i === index));
        this.stepButtons[index]?.scrollIntoView({ block: "nearest" });
    }

    goToStep(wanted) {
        if (!this.steps.length) return;
        const index = clamp(wanted, 0, this.steps.length - 1);
        this.markStep(index);
        this.listing.point([this.steps[index].key], true);
        this.graph.point(this.steps[index].blocks, true);
    }

    pickKey(key) {
        const blocks = this.code.blocks.filter((block) => this.code.keysOf(block).includes(key));
        this.markStep(this.steps.findIndex((step) => step.key === key));
        this.listing.point([key], false);
        this.graph.point(
            blocks.map((block) => block.index),
            true,
        );
    }

    pickBlock(index) {
        this.markStep(this.steps.findIndex((step) => step.blocks.includes(index)));
        this.listing.point(this.code.keysOf(this.code.blocks[index]), true);
        this.graph.point([index], false);
    }
}
