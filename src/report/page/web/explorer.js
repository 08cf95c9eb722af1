// A profile's page: the tables, what is chosen in them, and the link that names it.

const RANK_COLUMN = { name: "rank", heading: "#", type: "id" };
const SHARE_COLUMN = {
    name: "percent",
    heading: "share",
    type: "percent",
    isMeter: true,
    show: (row) => formatShare(row.percent),
};
const FUNCTION_COLUMN = { name: "function", heading: "function", type: "text", width: "minmax(8ch, 1fr)" };

function countColumn(name, heading = name) {
    return { name, heading, type: "number", isCount: true };
}

function readPaths(data, functionsById) {
    let cumulative = 0;
    return records(data.paths).map((path, i) => {
        const owner = functionsById.get(path.function_id);
        const [header, ...blocks] = data.routes[i] ?? [];
        owner.listedPaths = (owner.listedPaths ?? 0) + 1;
        cumulative = path.cumulative ?? cumulative;
        return { ...path, owner, function: owner.function, cumulative, header, blocks: data.routes[i] && blocks };
    });
}

function pathGrid(data, paths, onChoose) {
    const link = (path) => html("a", { href: linkOf(path), tabindex: -1 }, path.path);
    const doubts = (path) => path.note.replace("estimated", "").trim();
    return new Grid({
        label: "paths",
        records: paths,
        onChoose,
        columns: [
            RANK_COLUMN,
            SHARE_COLUMN,
            countColumn("count", data.kind === "path" ? "count" : "estimate"),
            FUNCTION_COLUMN,
            { name: "path", heading: "path", type: "id", show: link },
        ],
        below:
            data.module &&
            ((path) => [
                doubts(path) && html("span", { class: "doubt" }, `${doubts(path)} `),
                path.route?.replaceAll(" -> ", " \u2192 "),
            ]),
        searchText: (path) => [path.function, path.owner.symbol, path.path, path.route, path.note].join(" "),
    });
}

function functionGrid(data, functions, onChoose, onOpen) {
    const amounts = data.kind === "function" ? ["calls"] : data.module ? ["executed", "calls"] : ["count", "paths"];
    return new Grid({
        label: "functions",
        records: functions,
        onChoose,
        onOpen,
        columns: [RANK_COLUMN, SHARE_COLUMN, FUNCTION_COLUMN, ...amounts.map((name) => countColumn(name))],
        below:
            data.module &&
            ((record) => [
                record.note && html("span", { class: "doubt" }, `${record.note} `),
                [
                    record.source,
                    record.paths !== null && phrase(record.paths, "path"),
                    record.blocks_run !== null &&
                        `${formatCount(record.blocks_run)} of ${phrase(record.blocks, "block")} ran`,
                ]
                    .filter(Boolean)
                    .join(" \u00b7 "),
            ]),
        searchText: (record) => [record.function, record.symbol, record.source, record.note].join(" "),
    });
}

class Explorer {
    constructor(data) {
        this.data = data;
        this.functions = data.functions ? records(data.functions) : [];
        this.paths = data.paths ? readPaths(data, new Map(this.functions.map((row) => [row.function_id, row]))) : [];
        this.makeGrids();
        this.about = aboutPanel(data);
        this.search = searchField(
            () => this.applyFilter(),
            () => this.grid,
        );
        this.status = html("p", { class: "status clip", role: "status" });
        this.tabs = [...Object.keys(this.grids), "summary"].map((name) =>
            html(
                "button",
                {
                    role: "tab",
                    "data-tab": name,
                    onclick: () => this.openTab(name),
                },
                name[0].toUpperCase() + name.slice(1),
            ),
        );
        this.scopeNote = html("div", { class: "bar", hidden: "" });
        if (this.paths.length)
            this.curve = new Curve(
                this.paths,
                (path) => this.describeRank(path),
                (path) => this.choose(path, true),
            );
        if (data.module && this.functions.length) this.detail = new Detail(data, (owner) => this.listPathsOf(owner));
    }

    makeGrids() {
        const { data } = this;
        const choose = (record, isClick) => this.choose(record, isClick);
        this.grids = {};
        if (data.paths) this.grids.paths = pathGrid(data, this.paths, choose);
        if (data.functions)
            this.grids.functions = functionGrid(data, this.functions, choose, (owner) => this.listPathsOf(owner));
        if (data.counters) {
            this.grids.counters = new Grid({
                label: "counters",
                records: records(data.counters),
                columns: columnsOf(data.counters),
                searchText: (record) => String(record.counter),
                onChoose: (record) => this.grids.counters.mark(record),
            });
        }
    }

    describeRank({ rank, cumulative }) {
        const isAll = rank === this.paths.length && !this.data.paths.leftOut;
        const share = formatPercent(isAll && cumulative > 99.99 ? 100 : Math.min(cumulative, 99.99));
        const about = this.data.kind === "path" ? "" : "about ";
        return (
            `The top ${rank === 1 ? "path makes" : `${formatCount(rank)} paths make`} ` +
            `${about}${share} of ${FLOW_NAMES[this.data.flow]}.`
        );
    }

    layOut() {
        const { data } = this;
        const warning = profileWarning(data);
        const subtitle =
            `${data.kind} profile of ${phrase(data.runCount, "run")}` +
            (data.runs[0][1] && ` \u00b7 ${data.runs[0][1]}${data.runCount > 1 ? " \u2026" : ""}`);
        const notes =
            data.notes.length > 0 &&
            fill(
                button(phrase(data.notes.length, "note"), data.notes.join("\n"), () => this.openTab("summary")),
                { class: "button notice", id: "notes", style: "padding: 2px 9px" },
                [],
            );
        const overview = html(
            "section",
            { class: "panel overview" },
            warning && html("p", { class: "notice" }, warning),
            data.stats && headlineFigures(data, this.functions),
            this.curve?.element ?? html("div", { style: "height: 6px" }),
        );
        const tables = html(
            "section",
            { class: "panel grow tables" },
            html("div", { class: "bar" }, html("div", { role: "tablist" }, this.tabs), this.search),
            this.scopeNote,
            Object.values(this.grids).map((grid) => grid.element),
            this.about,
            this.status,
        );
        return [
            pageHeader(data.name || (data.module || data.profile).split("/").at(-1), subtitle, notes),
            html(
                "main",
                { class: this.detail ? null : "single narrow" },
                html("div", { class: "column" }, overview, tables),
                this.detail?.element,
            ),
        ];
    }

    openTab(name) {
        if (name !== "summary" && !this.grids[name]) return;
        this.tab = name;
        this.grid = this.grids[name];
        for (const tab of this.tabs) tab.setAttribute("aria-selected", tab.dataset.tab === name);
        for (const grid of Object.values(this.grids)) grid.element.hidden = grid !== this.grid;
        this.about.hidden = Boolean(this.grid);
        this.search.hidden = this.status.hidden = !this.grid;
        this.applyFilter();
    }

    applyFilter() {
        const scope = this.tab === "paths" ? this.scope : null;
        this.scopeNote.hidden = !scope;
        if (!this.grid) return;
        refill(
            this.scopeNote,
            scope && [
                html("span", { class: "clip grow" }, `Only in ${scope.function}`),
                button("Show all", "List every function's paths (Esc)", () => this.listPathsOf(null)),
            ],
        );
        this.grid.filter(this.search.value, (record) => !scope || record.owner === scope);
        this.grid.mark(this.grid.chosen);
        const { shown, records: all } = this.grid;
        const { leftOut } = this.data[this.tab];
        const noun = (this.tab === "paths" && this.data.kind !== "path" ? "estimated " : "") + this.tab.slice(0, -1);
        const share = shown.reduce((sum, record) => sum + record.percent, 0);
        this.status.textContent =
            (shown.length < all.length ? `${formatCount(shown.length)} of ` : "") +
            phrase(all.length, noun) +
            (shown.length < all.length && shown.length ? `, together ${formatShare(share)}` : "") +
            (leftOut ? `; ${formatCount(leftOut)} lighter left out by --top` : "");
    }

    listPathsOf(owner) {
        if (!this.grids.paths) return;
        this.scope = owner;
        if (owner) this.search.value = "";
        this.openTab("paths");
        if (owner && this.grid.chosen?.owner !== owner) this.grid.move(-Infinity);
        this.grid.element.focus();
    }

    show(record) {
        const path = record.owner && record;
        const owner = record.owner ?? record;
        this.chosen = record;
        this.grids.paths?.mark(path);
        this.grids.functions.mark(owner);
        this.curve?.mark(path);
        this.detail?.show(owner, path);
    }

    // A click can be undone with the back button. Holding an arrow key would flood the history.
    choose(record, isClick) {
        this.show(record);
        if (location.hash === linkOf(record)) return;
        if (isClick) location.assign(linkOf(record));
        else location.replace(linkOf(record));
    }

    followLink() {
        if (this.chosen && location.hash === linkOf(this.chosen)) return;
        const linked = [...this.paths, ...this.functions].find((record) => linkOf(record) === location.hash);
        const record = linked ?? this.paths[0] ?? this.functions[0];
        if (record) this.show(record);
        if (record && !linked && location.hash)
            this.detail?.heading.append(
                html("p", { class: "notice" }, `Nothing on this page has the link ${location.hash}.`),
            );
    }

    listen() {
        const { detail } = this;
        document.addEventListener("keydown", (event) => this.grid?.handleKey(event));
        addEventListener("hashchange", () => this.followLink());
        bindKeys({
            j: () => this.grid?.move(1),
            k: () => this.grid?.move(-1),
            p: () => this.openTab("paths"),
            f: () => this.openTab("functions"),
            s: () => this.openTab("summary"),
            "?": () => this.openTab("summary"),
            "/": () => this.search.focus(),
            Escape: () => this.scope && this.listPathsOf(null),
        });
        if (!detail) return;
        bindKeys({
            o: () => detail.listing.toggleFold(),
            0: () => detail.graph.fit(),
            "+": () => detail.graph.zoom(1.3),
            "=": () => detail.graph.zoom(1.3),
            "-": () => detail.graph.zoom(1 / 1.3),
        });
        // In the listing and the graph, these keys scroll.
        document.addEventListener("keydown", (event) => {
            const distance = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
            if (!distance || event.altKey || event.metaKey || event.target.matches("input, .listing, .graph")) return;
            event.preventDefault();
            detail.goToStep(detail.step + distance);
        });
    }

    start() {
        refill(document.body, this.layOut());
        this.openTab(
            location.hash.startsWith("#function=") && this.grids.functions ? "functions" : Object.keys(this.grids)[0],
        );
        this.followLink();
        this.listen();
    }
}
