// A function's source lines or IR, with their counts and a path's steps.

const LONGEST_UNFOLDED = 120;
const CONTEXT_LINES = 2;
const ROWS_PER_CHUNK = 100;
const ROW_HEIGHT = 19;

// A line ran as often as its busiest block.
function countLines(code) {
    const counts = new Map();
    for (const block of code.blocks) {
        for (const key of code.keysOf(block)) {
            const known = counts.get(key);
            if (known === undefined || block.count === null || amount(block.count) > amount(known)) counts.set(key, block.count);
        }
    }
    return counts;
}

// A row is {gap} for what is left out, or {key, count, number, text, isLabel, isIdle}.
function sourceRows(code, visits, isFolded) {
    const counts = countLines(code);
    const isNearPath = (file, line) => {
        for (let near = line - CONTEXT_LINES; near <= line + CONTEXT_LINES; near++)
            if (visits.has(lineKey(file, near))) return true;
        return false;
    };
    const rows = [];
    let last = { file: code.homeFile };
    for (const [file, line, text] of code.source) {
        if (isFolded && !isNearPath(file, line)) continue;
        if (file !== last.file) rows.push({ gap: code.files[file] });
        else if (line > last.line + 1) rows.push({ gap: `\u22ef ${phrase(line - last.line - 1, "line")}` });
        const key = lineKey(file, line);
        rows.push({ key, count: counts.get(key), number: line, text: text ?? "(no source)", isIdle: counts.get(key) === 0 });
        last = { file, line };
    }
    return rows;
}

// Folded, the path's blocks come in the order in which they run.
function irRows(code, visits, isFolded) {
    const rank = ([index]) => visits.get(String(index))?.[0];
    const blocks = isFolded ? code.ir.filter(rank).sort((a, b) => rank(a) - rank(b)) : code.ir;
    return blocks.flatMap(([index, label, ...instructions]) => {
        const { count, places } = code.blocks[index];
        const where = places.map((place, i) => (i ? code.placeName(place) : `${code.files[place.file]}:${place.line}`));
        const shared = { key: String(index), isIdle: count === 0 };
        return [
            { ...shared, count, text: `${label}:`, remark: where.length ? `  ; ${where.join(", ")}` : "", isLabel: true },
            ...instructions.map((text) => ({ ...shared, text, isContinued: true })),
        ];
    });
}

class Listing {
    constructor(onPick) {
        this.onPick = onPick;
        this.title = html("h3", { class: "clip" });
        this.remark = html("span", { class: "faint clip grow" });
        this.foldButton = button("Path only", "Hide or show the code that is not on this path (o)", () => this.toggleFold());
        this.foldButton.id = "fold";
        this.scroller = html("div", { class: "listing", tabindex: 0, role: "region", "aria-label": "Code" });
        this.element = html("section", { class: "panel" },
            html("div", { class: "bar" }, this.title, this.remark, this.foldButton), this.scroller);
    }

    show(code, steps, isInstrumented) {
        this.code = code;
        this.visits = new Map();
        steps.forEach(({ key }, i) => this.visits.set(key, [...(this.visits.get(key) ?? []), i + 1]));
        this.title.textContent = code.source ? code.files[code.homeFile] : "LLVM IR";
        this.remark.textContent = this.remark.title = code.source ? ""
            : (code.homeFile === undefined ? "no debug information" : "source not found; use --source-dir") +
              (isInstrumented ? "; includes instrumentation" : "");
        this.draw();
    }

    toggleFold() {
        if (!this.visits.size) return;
        this.wantsFold = !this.isFolded;
        this.draw();
    }

    makeRow(row) {
        if (row.gap) return html("div", { class: "gap" }, row.gap);
        const visits = this.visits.get(row.key);
        const hasCount = row.count !== undefined;
        const badge = visits && !row.isContinued &&
            html("b", { title: `Step ${visits.join(", ")}` }, visits.length > 1 ? `${visits[0]}+` : visits[0]);
        return html("div", {
            class: classes({ line: true, marked: visits, idle: row.isIdle, label: row.isLabel }),
            "data-key": row.key, onclick: () => this.onPick(row.key),
        },
        html("span", { class: "count meter", style: heatStyle(row.count ?? 0, this.code.peak) }, hasCount && formatCount(row.count)),
        html("span", { class: "number" }, row.number),
        html("span", { class: "visits" }, badge),
        html("span", { class: "text" }, row.text, row.remark && html("span", { class: "faint" }, row.remark)));
    }

    // Rows are made a chunk at a time, as they come near, because a function can have tens of thousands.
    makeChunks() {
        this.observer?.disconnect();
        this.observer = new IntersectionObserver((entries) => {
            for (const entry of entries) if (entry.isIntersecting) this.fillChunk(this.chunks.indexOf(entry.target));
        }, { root: this.scroller, rootMargin: "100% 0px" });
        this.chunks = [];
        for (let first = 0; first < this.rows.length; first += ROWS_PER_CHUNK) {
            const height = Math.min(ROWS_PER_CHUNK, this.rows.length - first) * ROW_HEIGHT;
            this.chunks.push(html("div", { style: `height: ${height}px` }));
            this.observer.observe(this.chunks.at(-1));
        }
    }

    fillChunk(index) {
        if (!this.chunks[index] || this.chunks[index].firstChild) return;
        const rows = this.rows.slice(index * ROWS_PER_CHUNK, (index + 1) * ROWS_PER_CHUNK);
        fill(this.chunks[index], {}, rows.map((row) => this.makeRow(row)));
        this.markCurrent();
    }

    draw() {
        const { code, visits } = this;
        const length = code.source?.length ?? code.ir.reduce((sum, block) => sum + block.length - 1, 0);
        this.isFolded = visits.size > 0 && (this.wantsFold ?? length > LONGEST_UNFOLDED);
        this.foldButton.hidden = !visits.size;
        this.foldButton.setAttribute("aria-pressed", this.isFolded);
        this.rows = (code.source ? sourceRows : irRows)(code, visits, this.isFolded);
        this.currentKeys = [];
        this.makeChunks();
        const widest = (word) => this.rows.reduce((most, row) => Math.max(most, word(row).length), 0);
        const countWidth = widest((row) => (row.count === undefined ? "" : formatCount(row.count)));
        const numberWidth = widest((row) => String(row.number ?? ""));
        refill(this.scroller, html("div", { style: `--count-width: ${countWidth}ch; --number-width: ${numberWidth}ch` }, this.chunks));
        this.scroller.scrollTo(0, 0);
        const [firstStep] = visits.keys();
        this.reveal(this.rows.findIndex((row) => (firstStep ? row.key === firstStep : amount(row.count) === code.peak)));
    }

    reveal(place) {
        const { scrollTop, clientHeight } = this.scroller;
        const top = Math.max(place, 0) * ROW_HEIGHT;
        if (top < scrollTop || top > scrollTop + clientHeight * 0.7) this.scroller.scrollTop = top - clientHeight / 5;
        const chunkAt = (offset) => Math.floor((this.scroller.scrollTop + offset) / ROW_HEIGHT / ROWS_PER_CHUNK);
        for (let index = chunkAt(0); index <= chunkAt(clientHeight); index++) this.fillChunk(index);
    }

    markCurrent() {
        for (const row of this.scroller.querySelectorAll(".line"))
            row.classList.toggle("current", this.currentKeys.includes(row.dataset.key));
    }

    // Picks out the rows with these keys, unfolding the listing if they are hidden.
    point(keys, scrolls) {
        const find = () => this.rows.findIndex((row) => keys.includes(row.key));
        if (keys.length && find() < 0 && this.isFolded) this.toggleFold();
        this.currentKeys = keys;
        if (scrolls && find() >= 0) this.reveal(find());
        this.markCurrent();
    }
}

