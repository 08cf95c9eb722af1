// One function's blocks, edges, text and routes.

function lineKey(file, line) {
    return `${file}:${line}`;
}

// "58 (n < MAX_MATCH)"
function branchName({ name, condition }) {
    return condition ? `${name} (${condition})` : name;
}

class Code {
    constructor(data, id) {
        const graph = data.graphs[id];
        this.files = data.files;
        this.found = new Map();
        this.blocks = graph.blocks.map(([count, instructions, name, ...numbers], index) => {
            const places = [];
            for (let i = 0; i < numbers.length; i += 2) places.push({ file: numbers[i], line: numbers[i + 1] });
            return { index, count, instructions, isShown: name !== undefined, name, places, edges: [], arcs: [] };
        });
        this.shown = this.blocks.filter((block) => block.isShown).map((block) => block.index);
        this.edges = graph.edges.map(([from, to, count, note]) => ({ from, to, count, note }));
        for (const edge of this.edges) for (const end of [edge.from, edge.to]) this.blocks[end].edges.push(edge);
        for (const [from, increment, to, edge, kind] of data.arcs?.[id] ?? [])
            this.blocks[from].arcs.push({ from, increment: BigInt(increment), to, edge, kind });
        for (const [block, place, name, condition, ...rest] of data.decisions[id]) {
            const ways = new Map();
            for (let i = 0; i < rest.length; i += 3) ways.set(rest[i], { to: rest[i + 1], word: rest[i + 2] });
            this.blocks[block].branch = { place: this.blocks[block].places[place], name, condition, ways };
        }
        this.source = data.source[id];
        this.ir = data.ir[id];
        for (const [block, label] of this.ir ?? []) this.blocks[block].label = label;
        this.peak = this.blocks.reduce((peak, block) => Math.max(peak, amount(block.count) || 0), 0);
        this.homeFile = this.blocks.find((block) => block.places.length)?.places[0].file;
    }

    // Decodes a path number: at each block, the last arc whose increment fits what is left of it. Routes are not kept,
    // since together they can be far larger than the graph.
    route([number, header]) {
        const arcs = [];
        for (let block = 0, rest = BigInt(number); block !== null; block = arcs.at(-1).to) {
            const choices = this.blocks[block].arcs;
            let low = 0;
            for (let count = choices.length; count > 1; count -= count >> 1)
                if (choices[low + (count >> 1)].increment <= rest) low += count >> 1;
            arcs.push(choices[low]);
            rest -= choices[low].increment;
        }
        // The arc by which a route starts at a loop's header or after a cut is no part of it.
        const start = arcs.length > 1 && arcs[0].kind ? arcs.shift().kind : "entry";
        return { start, end: arcs.at(-1).kind, header, arcs, blocks: arcs.map((arc) => arc.from) };
    }

    // The ways that a route's branches went. That a call returned goes without saying.
    decisions(route) {
        return route.arcs.flatMap(({ from, edge }) => {
            const { branch } = this.blocks[from];
            const word = branch?.ways.get(edge)?.word;
            return word && word !== "returns" ? [{ key: this.branchKey(from), branch, word }] : [];
        });
    }

    // The key of the row in the listing at which a block branches.
    branchKey(index) {
        const { place } = this.blocks[index].branch;
        return this.source && place ? lineKey(place.file, place.line) : String(index);
    }

    // The function's own file goes without saying.
    placeName({ file, line }) {
        return file === this.homeFile ? String(line) : `${this.files[file]}:${line}`;
    }

    blockName(block) {
        if (this.ir || !block.places.length) return block.label ?? (block.name || `block ${block.index}`);
        const [first, last] = [block.places[0], block.places.at(-1)];
        let name = this.placeName(first);
        if (first !== last)
            name += first.file === last.file && first.line < last.line ? `\u2013${last.line}` : ", \u2026";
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

    // Tests places against a word of the filter, such as "squeeze.c:58", "squeeze.c", ":58" or "58".
    placeTest(word) {
        const [, name, line] = /^(?:.*\/)?(.*?)(?:(?:^|:)(\d+)(?:[:#]\d*)?|:)?$/.exec(word);
        if (!name && !line) return () => false;
        return (place) =>
            (!line || place.line === Number(line)) && (!name || this.files[place.file].toLowerCase() === name);
    }

    // The blocks with such a place. Each of the function's paths asks in turn, so answers are kept.
    blocksAt(word) {
        if (!this.found.has(word)) {
            const isNamed = this.placeTest(word);
            const blocks = this.shown.filter((index) => this.blocks[index].places.some(isNamed));
            this.found.set(word, new Set(blocks));
        }
        return this.found.get(word);
    }
}
