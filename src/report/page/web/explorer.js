// A profile's page: the tables, what is chosen in them, and the link that names it.

const ROW_NOUNS = { paths: "path", functions: "function", branches: "branch", counters: "counter" };

class Explorer {
    constructor(data) {
        this.data = data;
        this.functions = data.functions ? readFunctions(data) : [];
        const owners = new Map(this.functions.map((owner) => [owner.function_id, owner]));
        this.paths = data.paths ? readPaths(data, owners) : [];
        this.makeGrids(owners);
        this.about = aboutPanel(data);
        this.search = searchField(
            () => this.applyFilter(),
            () => this.grid,
        );
        this.status = html("p", { class: "status", role: "status" });
        this.tabs = [...Object.keys(this.grids), "summary"].map((name) =>
            html(
                "button",
                { role: "tab", "data-tab": name, onclick: () => this.openTab(name) },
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

    makeGrids(owners) {
        const { data } = this;
        const choose = (record, isClick) => this.choose(record, isClick);
        this.grids = {};
        if (data.paths) this.grids.paths = pathGrid(data, this.paths, choose);
        if (data.functions) this.grids.functions = functionGrid(data, this.functions, choose);
        if (data.branches) this.grids.branches = branchGrid(data, readBranches(data, owners), choose);
        if (data.counters) this.grids.counters = counterGrid(data);
    }

    describeRank({ rank, percent, cumulative }) {
        // Rounded shares can add up to a little more or less than all.
        const isAll = rank === this.paths.length && !this.data.paths.leftOut && amount(cumulative) > 99.99;
        const share = withMark(markOf(cumulative), isAll ? 100 : Math.min(amount(cumulative), 99.99));
        return (
            `The top ${rank === 1 ? "path makes" : `${formatCount(rank)} paths make`} ` +
            `${percent === null ? "an unknown part" : formatPercent(share, MARK_WORDS)} of ${flowName(this.data)}.`
        );
    }

    makeHeader() {
        const { data } = this;
        const command = data.runs[0]?.[1];
        return pageHeader({
            back: data.index,
            title: data.name || (data.module || data.profile).split("/").at(-1),
            subtitle:
                `${data.kind} profile of ${phrase(data.runCount, "run")}` +
                (command ? ` \u00b7 ${command}${data.runCount > 1 ? " \u2026" : ""}` : ""),
            extra:
                data.notes.length > 0 &&
                button(phrase(data.notes.length, "note"), data.notes.join("\n"), () => this.openTab("summary"), {
                    class: "button warns",
                    id: "notes",
                }),
        });
    }

    makeMain() {
        const { data } = this;
        const warnings = [profileWarning(data), filterWarning(data, this.functions), cutWarning(data, this.paths)];
        const overview = html(
            "section",
            { class: "panel overview" },
            warnings.map((warning) => warning && html("p", { class: "notice" }, warning)),
            data.stats && headlineFigures(data),
            this.curve?.element ?? html("div", { style: "height: 6px" }),
        );
        const tables = html(
            "section",
            { class: "panel grow tables" },
            html("div", { class: "bar wraps" }, html("div", { role: "tablist" }, this.tabs), this.search),
            this.scopeNote,
            Object.values(this.grids).map((grid) => grid.element),
            this.about,
            this.status,
        );
        return html(
            "main",
            { class: this.detail ? null : "single narrow" },
            html("div", { class: "column" }, overview, tables),
            this.detail && [splitter("Width of the tables"), this.detail.element],
        );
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
                html("span", { class: "name grow" }, "Only in\u00a0", functionName(scope)),
                button("Show all", "List every function's paths (Esc)", () => this.listPathsOf(null)),
            ],
        );
        this.grid.filter(this.search.value, (record) => !scope || record.owner === scope);
        this.grid.mark(this.grid.chosen);
        this.describeRows();
    }

    describeRows() {
        const { shown, records: all, ending } = this.grid;
        const { leftOut } = this.data[this.tab];
        const isEstimated = this.tab === "paths" && this.data.kind !== "path";
        const kind = isEstimated ? "estimated " : "";
        const isNarrowed = shown.length < all.length;
        const share = isNarrowed && "percent" in all[0] ? sumShares(shown) : null;
        this.status.textContent =
            (isNarrowed ? `${formatCount(shown.length)} of ` : "") +
            phrase(all.length, kind + ROW_NOUNS[this.tab], kind + this.tab) +
            (share === null ? "" : `, together ${formatPercent(share)}`) +
            (leftOut ? `; ${isEstimated ? "more are" : formatCount(leftOut)} left out by --top` : "");
        if (leftOut) ending.textContent = `The list is cut here. Lighter ${this.tab} are not on this page.`;
        else ending.textContent = shown.length ? "" : `There are no such ${this.tab} on this page.`;
    }

    listPathsOf(owner) {
        if (!this.grids.paths) return;
        this.scope = owner;
        if (owner) this.search.value = "";
        this.openTab("paths");
        const [first] = this.grid.shown;
        if (owner && first && this.grid.chosen?.owner !== owner) this.choose(first, true);
        this.grid.element.focus({ preventScroll: true });
    }

    // The table follows the choice: its tab is opened, and a filter that hides it is cleared.
    reveal(record) {
        if (this.tab !== record.tab) this.openTab(record.tab);
        if (this.grid.shown.includes(record)) return;
        this.scope = null;
        this.search.value = "";
        this.applyFilter();
    }

    show(record) {
        this.chosen = record;
        this.reveal(record);
        for (const [tab, grid] of Object.entries(this.grids))
            grid.mark([record, record.owner].find((row) => row?.tab === tab));
        this.curve?.mark(this.grids.paths.chosen);
        this.detail?.show(record);
    }

    // A click can be undone with the back button. Holding an arrow key would flood the history.
    choose(record, isClick) {
        this.show(record);
        if (location.hash === record.link) return;
        if (isClick) location.assign(record.link);
        else location.replace(record.link);
    }

    // A route answers to each of its numbers.
    findLinked(link) {
        const [, id, number] = /^#path=(\d+):(\d+)$/.exec(link) ?? [];
        if (id) return this.paths.find((path) => path.function_id === Number(id) && path.numbers.includes(number));
        return Object.values(this.grids)
            .flatMap((grid) => grid.records)
            .find((record) => record.link === link);
    }

    followLink() {
        if (location.hash === this.chosen?.link) return;
        const linked = this.findLinked(location.hash);
        const record = linked ?? this.paths[0] ?? this.functions[0];
        if (record) this.show(record);
        if (record && !linked && location.hash)
            this.detail?.heading.append(
                html("p", { class: "notice" }, `Nothing on this page has the link ${location.hash}.`),
            );
    }

    listen() {
        const { detail } = this;
        addEventListener("hashchange", () => this.followLink());
        bindGridKeys(() => this.grid);
        bindKeys({
            p: () => this.openTab("paths"),
            f: () => this.openTab("functions"),
            b: () => this.openTab("branches"),
            s: () => this.openTab("summary"),
            "?": () => this.openTab("summary"),
            "/": () => this.search.focus(),
            Enter: () => this.chosen && this.listPathsOf(this.chosen.owner ?? this.chosen),
            Escape: () => this.scope && this.listPathsOf(null),
        });
        if (!detail) return;
        bindKeys({
            ArrowLeft: () => detail.goToStep(detail.step - 1),
            ArrowRight: () => detail.goToStep(detail.step + 1),
            o: () => detail.listing.toggleFold(),
            r: () => detail.graph.fitRoute(),
            0: () => detail.graph.fitWhole(),
            "+": () => detail.graph.zoom(ZOOM_STEP),
            "=": () => detail.graph.zoom(ZOOM_STEP),
            "-": () => detail.graph.zoom(1 / ZOOM_STEP),
        });
    }

    start() {
        refill(document.body, this.makeHeader(), this.makeMain());
        this.openTab(Object.keys(this.grids)[0]);
        this.followLink();
        this.listen();
    }
}
