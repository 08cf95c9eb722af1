// Reading and wording the page's data, which is gzip-compressed JSON in base64. Functions are keyed by their IDs.
//
//   a number    null if unknown; or in a string, if it is huge or has the mark ">=", "<=" or "~" in front
//   a table     {columns: [[name, heading, type]], rows: [[cell]], leftOut, footerCount}
//   runs        [[number, command line]]
//   routes      for each row of paths: [its whole number, the header that it goes back to, its words or ""], or null
//   arcs[id]    [[from, increment, to or null, edge or null, kind unless plain]], as in model/numbering.h
//   decisions[id]  [[block, which of its places branches, name, condition, edge, to, way, edge, to, way, ...]]
//   graphs[id]  {blocks: [[count, instructions, name, file, line, ...]], edges: [[from, to, count, note]]};
//               a block that is not shown has only its count
//   source[id]  [[file, line, text, count]], with no count for a line without code
//   ir[id]      [[block, label, instruction, ...]]
//   links, profiles  for each row of a suite: its page, and the profile that stands for it in the averages

const MARK_SIGNS = { "": "", ">=": "\u2265", "<=": "\u2264", "~": "~" };
const MARK_WORDS = { "": "", ">=": "at least ", "<=": "at most ", "~": "about " };

async function loadData() {
    const packed = atob(document.getElementById("data").textContent);
    const bytes = new Uint8Array(packed.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = packed.charCodeAt(i);
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function records(table) {
    return table.rows.map((cells) => Object.fromEntries(table.columns.map(([name], i) => [name, cells[i]])));
}

function markOf(number) {
    return typeof number === "string" ? /^[<>=~]*/.exec(number)[0] : "";
}

function digitsOf(number) {
    return String(number).slice(markOf(number).length);
}

// For sizes and shares only, since it can lose digits. An unknown number gives NaN.
function amount(number) {
    if (typeof number === "number") return number;
    return number === null ? NaN : Number(digitsOf(number));
}

// Keeps every digit, for putting in order.
function exactAmount(number) {
    return typeof number === "string" && /^\d+$/.test(digitsOf(number)) ? BigInt(digitsOf(number)) : amount(number);
}

function withMark(mark, value) {
    return mark ? `${mark}${value}` : value;
}

// The mark of something that grows with each of two numbers.
function joinMarks(a, b) {
    return a && b && a !== b ? "~" : a || b;
}

// An unknown part makes a sum a lower bound, and leaves nothing to say of one that was an upper bound.
function sumShares(rows) {
    const known = rows.map((row) => row.percent).filter((share) => share !== null);
    const sum = known.reduce(addShares, 0);
    if (!known.length) return null;
    if (known.length === rows.length || markOf(sum) === ">=") return sum;
    return markOf(sum) ? null : `>=${sum}`;
}

function addShares(a, b) {
    return withMark(joinMarks(markOf(a), markOf(b)), amount(a) + amount(b));
}

// The percentage that one count makes of another, or null if they do not tell.
function shareOf(part, whole) {
    if (part === null || !(amount(whole) > 0)) return null;
    const mark = markOf(part) || markOf(whole) ? "~" : "";
    return part === 0 ? 0 : withMark(mark, Math.min(100, (100 * amount(part)) / amount(whole)));
}

function formatCount(count, marks = MARK_SIGNS) {
    if (count === null) return "?";
    let digits = digitsOf(count);
    const value = amount(count);
    if (/\D/.test(digits)) {
        const decimals = value < 1000 && !Number.isInteger(value) ? 1 : 0;
        digits = value < 1e19 ? value.toFixed(decimals) : value.toExponential(1);
    }
    return marks[markOf(count)] + digits.replace(/\B(?=(\d{3})+$)/g, ",");
}

// "at least 5 calls"
function phrase(count, noun, nouns = `${noun}s`) {
    if (count === null || count === ">=0") return `an unknown number of ${nouns}`;
    return `${formatCount(count, MARK_WORDS)} ${digitsOf(count) === "1" ? noun : nouns}`;
}

// Rounding never turns a little into nothing, or most into all.
function formatPercent(percent, marks = MARK_SIGNS) {
    if (percent === null) return "?";
    const [mark, value] = [markOf(percent), amount(percent)];
    if (value > 0 && value < 0.005 && (!mark || mark === "<=")) return "<0.01%";
    if (value >= 99.95 && value < 99.999999 && (!mark || mark === ">=")) return ">99.9%";
    return `${marks[mark]}${value.toFixed(value && value < 0.995 ? 2 : 1)}%`;
}

function formatCell(cell, type) {
    if (cell === null) return "";
    if (type === "number") return formatCount(cell);
    return type === "percent" ? formatPercent(cell) : String(cell);
}

// A style that sets --part, from 0% for what never ran to 100% for the busiest.
function heatStyle(count, peak) {
    return `--part: ${(100 * heat(count, peak)).toFixed(0)}%`;
}

function heat(count, peak) {
    return Math.min(1, Math.sqrt(amount(count) / peak)) || 0;
}
