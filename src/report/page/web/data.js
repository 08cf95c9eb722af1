// Reading and wording the page's data, which is gzip-compressed JSON in base64. Functions are keyed by their IDs.
//
//   a count     a number; null if unknown; or digits in a string, if it is huge or has ">=" or "~" in front
//   a table     {columns: [[name, heading, type]], rows: [[cell]], leftOut, footerCount}
//   runs        [[number, command line]]
//   routes      for each row of paths: [the loop header that it goes back to or null, block, ...], or null
//   graphs[id]  {blocks: [[count, instructions, isShown, name, file, line, ...]], edges: [[from, to, count, note]]}
//   layouts[id] the lines of dot's plain output
//   source[id]  [[file, line, text, count]], with no count for a line without code
//   ir[id]      [[block, label, instruction, ...]]

async function loadData() {
    const packed = atob(document.getElementById("data").textContent);
    const bytes = new Uint8Array(packed.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = packed.charCodeAt(i);
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function records(table) {
    return table.rows.map((cells) => Object.fromEntries(table.columns.map(([name], i) => [name, cells[i]])));
}

// For sizes and order only, since it can lose digits. An unknown count gives NaN.
function amount(count) {
    return count === null ? NaN : typeof count === "string" ? Number(count.replace(/^[>=~]+/, "")) : count;
}

function formatCount(count) {
    if (count === null) return "?";
    const [, mark, digits] = /^([>=~]*)(.*)$/.exec(String(count));
    const rounded = digits.includes(".") ? Number(digits).toFixed(Number(digits) < 1000 ? 1 : 0) : digits;
    return mark.replace(">=", "\u2265") + rounded.replace(/\B(?=(\d{3})+$)/g, ",");
}

// "at least 5 calls"
function phrase(count, noun) {
    if (count === null) return `an unknown number of ${noun}s`;
    const words = formatCount(count).replace("\u2265", "at least ").replace("~", "about ");
    return `${words} ${noun}${count === 1 ? "" : "s"}`;
}

function formatPercent(percent) {
    if (percent === null) return "?";
    if (percent > 0 && percent < 0.005) return "<0.01%";
    if (percent >= 99.95 && percent < 99.999999) return ">99.9%";
    return `${percent.toFixed(percent && percent < 0.995 ? 2 : 1)}%`;
}

// A share is rounded in the data, so the 0 of something that ran stands for very little.
function formatShare(percent) {
    return formatPercent(percent === 0 ? Number.MIN_VALUE : percent);
}

function formatCell(cell, type) {
    if (cell === null) return "";
    return type === "number" ? formatCount(cell) : type === "percent" ? formatPercent(cell) : String(cell);
}

// A style that sets --part, from 0% for what never ran to 100% for the busiest.
function heatStyle(count, peak) {
    return `--part: ${(100 * heat(count, peak)).toFixed(0)}%`;
}

function heat(count, peak) {
    return Math.min(1, Math.sqrt(amount(count) / peak)) || 0;
}

function lineKey(file, line) {
    return `${file}:${line}`;
}

// One function's blocks, edges and text.
class Code {
    constructor(data, id) {
        this.files = data.files;
        this.source = data.source[id];
        this.ir = data.ir[id];
        this.layout = data.layouts[id];
        this.edges = data.graphs[id].edges.map(([from, to, count, note]) => ({ from, to, count, note }));
        this.blocks = data.graphs[id].blocks.map(([count, instructions, isShown, name, ...numbers], index) => {
            const places = [];
            for (let i = 0; i < numbers.length; i += 2) places.push({ file: numbers[i], line: numbers[i + 1] });
            return { index, count, instructions, isShown, name, places };
        });
        for (const [block, label] of this.ir ?? []) this.blocks[block].label = label;
        this.peak = this.blocks.reduce((peak, block) => Math.max(peak, amount(block.count) || 0), 0);
        this.homeFile = this.blocks.find((block) => block.places.length)?.places[0].file;
    }

    // The function's own file goes without saying.
    placeName({ file, line }) {
        return file === this.homeFile ? String(line) : `${this.files[file]}:${line}`;
    }

    blockName(block) {
        if (!this.source || !block.places.length) return block.label ?? (block.name || `block ${block.index}`);
        const [first, last] = [block.places[0], block.places.at(-1)];
        const isRange = first.file === last.file && first.line < last.line;
        const name = this.placeName(first) + (first === last ? "" : isRange ? `\u2013${last.line}` : ", \u2026");
        return first.file === this.homeFile && name.length < 10 ? `line ${name}` : name;
    }

    // What a route passes through, in order: source lines if they are shown, and otherwise blocks. Each step has the
    // key of its rows in the listing.
    steps(route) {
        const steps = [];
        for (const block of route.blocks.map((index) => this.blocks[index])) {
            const stops = this.source
                ? block.places.map((place) => [lineKey(place.file, place.line), this.placeName(place)])
                : [[String(block.index), this.blockName(block)]];
            for (const [key, name] of stops) {
                if (steps.at(-1)?.key !== key) steps.push({ key, name, blocks: [] });
                steps.at(-1).blocks.push(block.index);
            }
        }
        return steps;
    }

    keysOf(block) {
        return this.source ? block.places.map((place) => lineKey(place.file, place.line)) : [String(block.index)];
    }
}
