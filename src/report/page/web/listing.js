// A function's source lines or IR, with their counts and a path's steps.

const LONGEST_UNFOLDED = 120;
const CONTEXT_LINES = 2;
const MOST_CASES_UNFOLDED = 4;
const ROWS_PER_CHUNK = 50;
const ROW_HEIGHT = 19;

// A row is {gap} for what is left out, or {key, count, number, text} and the flags that makeRow() reads.
function sourceRows(code, visits, isFolded) {
    const isNearPath = (file, line) => {
        for (let near = line - CONTEXT_LINES; near <= line + CONTEXT_LINES; near++)
            if (visits.has(lineKey(file, near))) return true;
        return false;
    };
    const rows = [];
    let last = { file: code.homeFile };
    for (const [file, line, text, count] of code.source) {
        if (isFolded && !isNearPath(file, line)) continue;
        if (file !== last.file) rows.push({ gap: code.files[file] });
        else if (line > last.line + 1) rows.push({ gap: `\u22ef ${phrase(line - last.line - 1, "line")}` });
        rows.push({ key: lineKey(file, line), count, number: line, text, isIdle: count === 0 });
        last = { file, line };
    }
    return rows;
}

// Of a long switch, keeps only the cases that lead to the block with this label.
function foldCases(instructions, label) {
    const isOtherCase = (text) => /^    i\d+ .*, label %/.test(text) && !text.endsWith(` ${label}`);
    const others = instructions.filter(isOtherCase).length;
    if (others <= MOST_CASES_UNFOLDED) return instructions;
    const kept = instructions.filter((text) => !isOtherCase(text));
    return [...kept.slice(0, -1), `    ; and ${phrase(others, "other case")}`, kept.at(-1)];
}

// Folded, the path's blocks come in the order in which they run. A recorded profile has no IR, and gives bare blocks.
function blockRows(code, visits, isFolded) {
    const rank = ([index]) => visits.get(String(index))?.[0];
    const every = code.ir ?? code.shown.map((index) => [index, code.blocks[index].name || `block ${index}`]);
    const blocks = isFolded ? every.filter(rank).sort((a, b) => rank(a) - rank(b)) : every;
    return blocks.flatMap(([index, label, ...all], place) => {
        const instructions = isFolded ? foldCases(all, blocks[place + 1]?.[1]) : all;
        const { count, places } = code.blocks[index];
        const where = places.map((place, i) => (i ? code.placeName(place) : `${code.files[place.file]}:${place.line}`));
        const shared = { key: String(index), isIdle: count === 0 };
        return [
            {
                ...shared,
                count,
                text: `${label}:`,
                remark: `  ; ${where.length ? where.join(", ") : `block ${index}`}`,
                isLabel: true,
            },
            ...instructions.map((text) => ({ ...shared, text, isContinued: true, isPlain: isFolded })),
        ];
    });
}

// Puts a row for each of a path's decisions after the last row of the line or block that makes it.
function withDecisions(rows, decisions) {
    const byKey = new Map(decisions.map(({ key }) => [key, []]));
    for (const decision of decisions) byKey.get(decision.key).push({ decision, key: decision.key });
    return rows.flatMap((row, i) => (row.key === rows[i + 1]?.key ? [row] : [row, ...(byKey.get(row.key) ?? [])]));
}

class Listing {
    constructor(onPick) {
        this.onPick = onPick;
        this.title = html("h3", { class: "clip" });
        this.remark = html("span", { class: "faint clip grow" });
        this.foldButton = button("Path only", "Hide or show the code off this path (o)", () => this.toggleFold(), {
            id: "fold",
        });
        this.scroller = html("div", { class: "listing", tabindex: 0, role: "region", "aria-label": "Code" });
        this.element = html(
            "section",
            { class: "panel" },
            html("div", { class: "bar" }, this.title, this.remark, this.foldButton),
            this.scroller,
        );
    }

    show(code, steps, decisions, isInstrumented) {
        Object.assign(this, { code, decisions });
        this.visits = new Map();
        steps.forEach(({ key }, i) => this.visits.get(key)?.push(i + 1) ?? this.visits.set(key, [i + 1]));
        if (code.source) {
            this.title.textContent = code.files[code.homeFile];
            this.remark.textContent = "";
        } else {
            this.title.textContent = code.ir ? "LLVM IR" : "Blocks";
            this.remark.textContent = code.homeFile === undefined ? "no debug information" : "no source; see the notes";
            if (code.ir && isInstrumented) this.remark.append("; includes instrumentation");
        }
        this.remark.title = this.remark.textContent;
        this.draw();
    }

    toggleFold() {
        if (!this.visits.size) return;
        this.wantsFold = !this.isFolded;
        this.draw();
    }

    makeRow(row) {
        if (row.gap) return html("div", { class: "gap" }, row.gap);
        if (row.decision) {
            const { branch, word } = row.decision;
            const subject = html("span", { class: "faint" }, `${branch.condition || branch.name} `);
            return html(
                "div",
                { class: "decision", onclick: () => this.onPick(row.key) },
                subject,
                html("b", {}, word.replace(/^to /, "goes to ")),
            );
        }
        const visits = this.visits.get(row.key);
        const hasCount = row.count !== undefined;
        const badge =
            visits &&
            !row.isContinued &&
            html("b", { title: `Step ${visits.join(", ")}` }, visits.length > 1 ? `${visits[0]}+` : visits[0]);
        return html(
            "div",
            {
                class: classes({ line: true, marked: visits && !row.isPlain, idle: row.isIdle, label: row.isLabel }),
                "data-key": row.key,
                onclick: () => this.onPick(row.key),
            },
            html(
                "span",
                { class: "count meter", style: heatStyle(row.count ?? 0, this.code.peak) },
                hasCount && formatCount(row.count),
            ),
            html("span", { class: "number" }, row.number),
            html("span", { class: "visits" }, badge),
            html(
                "span",
                { class: "text", style: `--indent: ${Math.min(row.text.search(/\S|$/), 24) + 4}ch` },
                row.text,
                row.remark && html("span", { class: "faint" }, row.remark),
            ),
        );
    }

    // Rows are made a chunk at a time, as they come near, because a function can have tens of thousands.
    makeChunks() {
        this.observer?.disconnect();
        this.observer = new IntersectionObserver(
            (entries) => {
                for (const entry of entries)
                    if (entry.isIntersecting) this.fillChunk(this.chunks.indexOf(entry.target));
            },
            { root: this.scroller, rootMargin: "100% 0px" },
        );
        this.chunks = [];
        for (let first = 0; first < this.rows.length; first += ROWS_PER_CHUNK) {
            const height = Math.min(ROWS_PER_CHUNK, this.rows.length - first) * ROW_HEIGHT;
            this.chunks.push(html("div", { style: `min-height: ${height}px` }));
            this.observer.observe(this.chunks.at(-1));
        }
    }

    fillChunk(index) {
        if (!this.chunks[index] || this.chunks[index].firstChild) return;
        const rows = this.rows.slice(index * ROWS_PER_CHUNK, (index + 1) * ROWS_PER_CHUNK);
        fill(
            this.chunks[index],
            {},
            rows.map((row) => this.makeRow(row)),
        );
        this.markCurrent();
    }

    draw() {
        const { code, visits } = this;
        const length =
            code.source?.length ?? code.ir?.reduce((sum, block) => sum + block.length - 1, 0) ?? code.shown.length;
        this.isFolded = visits.size > 0 && (this.wantsFold ?? length > LONGEST_UNFOLDED);
        this.foldButton.hidden = !visits.size;
        this.foldButton.setAttribute("aria-pressed", this.isFolded);
        this.rows = withDecisions((code.source ? sourceRows : blockRows)(code, visits, this.isFolded), this.decisions);
        this.currentKeys = [];
        this.makeChunks();
        const widest = (word) => this.rows.reduce((most, row) => Math.max(most, word(row).length), 0);
        const countWidth = widest((row) => (row.count === undefined ? "" : formatCount(row.count)));
        const numberWidth = widest((row) => String(row.number ?? ""));
        refill(
            this.scroller,
            html("div", { style: `--count-width: ${countWidth}ch; --number-width: ${numberWidth}ch` }, this.chunks),
        );
        this.scroller.scrollTo(0, 0);
        const [firstStep] = visits.keys();
        const isStart = (row) => (firstStep ? row.key === firstStep : amount(row.count) >= code.peak);
        if (this.rows.length) this.reveal(Math.max(0, this.rows.findIndex(isStart)));
    }

    // Long lines wrap, so a row's place is known only once it and its neighbours exist.
    reveal(place) {
        const chunk = Math.floor(place / ROWS_PER_CHUNK);
        for (const index of [chunk - 1, chunk, chunk + 1]) this.fillChunk(index);
        const top = this.chunks[chunk].children[place % ROWS_PER_CHUNK].offsetTop;
        const { scrollTop, clientHeight } = this.scroller;
        if (top < scrollTop || top > scrollTop + clientHeight * 0.7) this.scroller.scrollTop = top - clientHeight / 5;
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
