// A sortable, filterable table. Only the rows in sight exist as elements, so any number of rows is quick.

const HEAD_HEIGHT = 29;
const SPARE_ROWS = 8;

// A column is {name, heading, type, width}, and optionally `isMeter`, `meaning` and `show`, which makes a cell.
// `matches` says whether a record has a word of the filter. `footersOf` gives the rows that follow the records shown.
class Grid {
    constructor({
        label,
        records,
        columns,
        footersOf = () => [],
        below,
        linesBelow = 1,
        matches,
        onChoose,
        onSort = () => {},
    }) {
        Object.assign(this, { records, columns, footersOf, below, matches, onChoose, onSort });
        this.label = label;
        this.rowHeight = 27 + (below ? 15 * linesBelow : 0);
        this.sorted = this.shown = records;
        this.keeps = () => true;
        this.peaks = columns.map(({ name }) =>
            records.reduce((peak, row) => Math.max(peak, amount(row[name]) || 0), 0),
        );
        this.headings = columns.map((column) =>
            html(
                "div",
                { role: "columnheader", class: this.alignment(column) },
                html(
                    "button",
                    { onclick: () => this.sortBy(column), title: column.meaning ?? `Sort by ${column.heading}` },
                    column.heading,
                ),
            ),
        );
        const widths = columns.map((column) => this.widthOf(column));
        this.body = html("div", { role: "rowgroup", class: "body" });
        this.foot = html("div", { role: "rowgroup", class: "foot" });
        this.ending = html("p", { class: "ending" });
        this.element = html(
            "div",
            {
                class: "grid",
                id: label,
                role: "grid",
                tabindex: 0,
                "aria-label": label,
                style: `--columns: ${widths.join(" ")}; --row-height: ${this.rowHeight}px; --lines: ${linesBelow}`,
                onscroll: () => this.draw(),
            },
            html("div", { role: "row", class: "head" }, this.headings),
            this.body,
            this.ending,
            this.foot,
        );
        this.rowElements = new Map();
        new ResizeObserver(() => this.draw()).observe(this.element);
    }

    alignment(column) {
        return column.type === "text" ? "" : "right";
    }

    // Digits are never cut short, so a column of numbers is as wide as its longest.
    widthOf(column) {
        if (column.width) return column.width;
        const length = (record) => formatCell(record[column.name], column.type).length;
        const longestOf = (rows) => rows.reduce((most, row) => Math.max(most, length(row)), 0);
        // Footers are bold, and marks are wider than digits.
        const longest = Math.max(longestOf(this.records) + 0.4, 1.15 * longestOf(this.footersOf(this.records)));
        const width = Math.max(longest, column.heading.length + 1, column.isMeter ? 6.5 : 0);
        return column.type === "text" ? `minmax(${Math.min(width, 16)}ch, ${width}fr)` : `${width}ch`;
    }

    // Text and numbers that name things sort upward first, and amounts downward. Empty cells go last either way.
    sortBy(column, wanted) {
        const isText = column.type === "text";
        const rises = wanted ?? (this.sortColumn === column ? !this.rises : isText || column.type === "id");
        Object.assign(this, { sortColumn: column, rises });
        const keyed = this.records.map((record) => {
            const cell = record[column.name];
            return { record, isEmpty: cell === null, key: isText ? cell?.toLowerCase() : exactAmount(cell) };
        });
        keyed.sort((a, b) => a.isEmpty - b.isEmpty || ((a.key > b.key) - (a.key < b.key)) * (rises ? 1 : -1));
        this.sorted = keyed.map(({ record }) => record);
        for (const heading of this.headings) heading.removeAttribute("aria-sort");
        this.headings[this.columns.indexOf(column)].setAttribute("aria-sort", rises ? "ascending" : "descending");
        this.refresh();
        this.onSort(column, rises);
    }

    // Keeps the records that have every word of the query and pass `test`.
    filter(query, test = () => true) {
        const words = query.toLowerCase().split(/\s+/).filter(Boolean);
        this.keeps = (record) => test(record) && words.every((word) => this.matches(record, word));
        this.refresh();
    }

    refresh() {
        this.shown = this.sorted.filter(this.keeps);
        refill(
            this.foot,
            this.footersOf(this.shown).map((footer) => this.makeFooter(footer)),
        );
        this.rowElements.clear();
        this.body.replaceChildren();
        this.element.scrollTop = 0;
        this.draw();
    }

    makeCell(record, column, index) {
        const text =
            record[column.name] === null && column.isCount ? "?" : formatCell(record[column.name], column.type);
        return html(
            "div",
            {
                role: "gridcell",
                class: classes({ clip: column.type === "text", right: this.alignment(column), meter: column.isMeter }),
                style: column.isMeter
                    ? `--part: ${(100 * amount(record[column.name])) / this.peaks[index] || 0}%`
                    : null,
                title: column.type === "text" ? text : null,
            },
            column.show ? column.show(record) : text,
        );
    }

    makeFooter(record) {
        const cells = this.columns.map((column, index) => this.makeCell(record, column, index));
        return html("div", { role: "row", class: "row footer" }, cells);
    }

    makeRow(place) {
        const record = this.shown[place];
        return html(
            "div",
            {
                role: "row",
                class: "row",
                id: `${this.label}-${place}`,
                "aria-rowindex": place + 2,
                style: `top: ${place * this.rowHeight}px`,
                onclick: (event) => !event.target.closest("a") && this.onChoose(record, true),
            },
            this.columns.map((column, index) => this.makeCell(record, column, index)),
            this.below && html("div", { role: "gridcell", class: "below" }, this.below(record)),
        );
    }

    // Rows that stay in sight keep their elements, so that a click which spans a redraw is not lost.
    draw() {
        const count = this.shown.length;
        this.body.style.height = `${count * this.rowHeight}px`;
        this.element.setAttribute("aria-rowcount", count + 1);
        const first = Math.max(0, Math.floor(this.element.scrollTop / this.rowHeight) - SPARE_ROWS);
        const end = Math.min(count, first + Math.ceil(this.element.clientHeight / this.rowHeight) + 2 * SPARE_ROWS);
        for (const [place, row] of this.rowElements) {
            if (place < first || place >= end) {
                row.remove();
                this.rowElements.delete(place);
            }
        }
        this.element.removeAttribute("aria-activedescendant");
        for (let place = end - 1, next = null; place >= first; place--) {
            if (!this.rowElements.has(place))
                this.rowElements.set(place, this.body.insertBefore(this.makeRow(place), next));
            next = this.rowElements.get(place);
            const isChosen = Boolean(this.chosen) && this.shown[place] === this.chosen;
            next.setAttribute("aria-selected", isChosen);
            if (isChosen) this.element.setAttribute("aria-activedescendant", next.id);
        }
    }

    // Marks a record, or none, and brings it into sight.
    mark(record) {
        this.chosen = record;
        this.draw();
        const place = this.shown.indexOf(record);
        if (place < 0) return;
        const top = place * this.rowHeight;
        const lowest = top + this.rowHeight + HEAD_HEIGHT + this.foot.offsetHeight - this.element.clientHeight;
        this.element.scrollTop = clamp(this.element.scrollTop, Math.min(lowest, top), top);
        this.draw();
    }

    move(distance) {
        const place = clamp(this.shown.indexOf(this.chosen) + distance, 0, this.shown.length - 1);
        if (this.shown.length) this.onChoose(this.shown[place], false);
    }
}

// The keys that move the choice in the table that `currentGrid` gives, wherever the focus is. Only in the listing and
// the graph do the paging keys scroll instead.
function bindGridKeys(currentGrid) {
    const step = (distance) => () => {
        const grid = currentGrid();
        if (!grid) return false;
        // A button that kept the focus would take the Enter that is meant for the row.
        if (document.activeElement.matches("a, button")) grid.element.focus({ preventScroll: true });
        grid.move(distance);
    };
    const leap = (pages) => (event) => {
        const grid = currentGrid();
        if (!grid || event.target.matches(".listing, .graph")) return false;
        return step(pages * Math.max(1, Math.floor(grid.element.clientHeight / grid.rowHeight) - 1))();
    };
    bindKeys({
        ArrowDown: step(1),
        ArrowUp: step(-1),
        j: step(1),
        k: step(-1),
        PageDown: leap(1),
        PageUp: leap(-1),
        End: leap(Infinity),
        Home: leap(-Infinity),
    });
}

function hasWord(word, ...texts) {
    return texts.join(" ").toLowerCase().includes(word);
}

// Enter and the down arrow go on to the table that `currentGrid` gives, and Escape clears the field.
function searchField(onChange, currentGrid) {
    const field = html("input", {
        type: "search",
        id: "filter",
        placeholder: "Filter  ( / )",
        "aria-label": "Filter",
        oninput: onChange,
        onkeydown: (event) => {
            if (!["Enter", "ArrowDown", "Escape"].includes(event.key)) return;
            event.preventDefault();
            event.stopPropagation();
            if (event.key === "Escape") {
                field.value = "";
                onChange();
            } else {
                currentGrid().move(-Infinity);
            }
            currentGrid().element.focus();
        },
    });
    return field;
}

function columnsOf(table) {
    return table.columns.map(([name, heading, type]) => ({ name, heading, type }));
}
