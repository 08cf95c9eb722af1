// Places a graph's boxes and edges. dagre does the work, and this file keeps that work small enough to be quick.

const BOX = { width: 98, height: 34 };
const MOST_SEEDS = 120;
const BLOCKS_AROUND_SEEDS = 80;
const LEAST_BLOCKS_SURROUNDED = 12;
const MOST_NEIGHBOURS = 4;
// dagre's time grows with the rows that edges cross, summed over the edges.
const MOST_ROWS_CROSSED = 1100;

// A part of a large graph: a stretch of `seeds` around the one at `place`, and the blocks nearest to those. A large
// switch brings in only its busiest cases.
function blocksAround(code, seeds, place) {
    const first = clamp(place - MOST_SEEDS / 2, 0, Math.max(0, seeds.length - MOST_SEEDS));
    const chosen = new Set(seeds.slice(first, first + MOST_SEEDS));
    const most = chosen.size + BLOCKS_AROUND_SEEDS;
    const enough = Math.max(chosen.size, LEAST_BLOCKS_SURROUNDED);
    let surrounded = 0;
    for (const block of chosen) {
        if (surrounded++ === enough) break;
        const busiest = code.blocks[block].edges.toSorted((a, b) => (amount(b.count) || 0) - (amount(a.count) || 0));
        for (const edge of busiest.slice(0, MOST_NEIGHBOURS))
            if (chosen.size < most) chosen.add(edge.from === block ? edge.to : edge.from);
    }
    return [...chosen].sort((a, b) => a - b);
}

// Turns back edges round, so that every link leads from `upper` down to `lower`, and finds how many rows each crosses.
function linkDownward(blocks, edges) {
    const leaving = new Map(blocks.map((block) => [block, []]));
    for (const edge of edges) leaving.get(edge.from).push(edge);
    const closed = new Map();
    const opened = new Set();
    const visit = (block) => {
        if (opened.has(block)) return;
        opened.add(block);
        for (const edge of leaving.get(block)) visit(edge.to);
        closed.set(block, closed.size);
    };
    blocks.forEach(visit);
    const links = edges.map((edge) => {
        const isBack = closed.get(edge.from) < closed.get(edge.to);
        return { edge, isBack, upper: isBack ? edge.to : edge.from, lower: isBack ? edge.from : edge.to };
    });
    // In this order, a block's row is final before any link leaves it.
    links.sort((a, b) => closed.get(b.upper) - closed.get(a.upper));
    const rows = new Map(blocks.map((block) => [block, 0]));
    const parents = new Map();
    for (const link of links) {
        if (rows.get(link.lower) > rows.get(link.upper)) continue;
        rows.set(link.lower, rows.get(link.upper) + 1);
        parents.set(link.lower, link);
    }
    for (const link of links) {
        link.span = rows.get(link.lower) - rows.get(link.upper);
        link.holdsBlock = parents.get(link.lower) === link;
    }
    return links;
}

// The links that dagre is to route: one that holds each block in its row, and then the shortest while they are cheap.
function affordableLinks(links) {
    let crossed = 0;
    return links
        .toSorted((a, b) => b.holdsBlock - a.holdsBlock || a.span - b.span)
        .filter((link) => (crossed += link.span) <= MOST_ROWS_CROSSED || link.holdsBlock);
}

// A line down from one box to another, through the place that dagre kept for it in each row between. It moves sideways
// only between rows, so it passes behind no box. dagre's points alternate between the gaps and the rows.
function routedCurve({ points, isBack }, upper, lower) {
    const end = BOX.height / 2;
    const passed = points.filter((_, i) => i % 2 === 0).slice(1, -1);
    const port = (box, towards) => box.x + clamp((towards.x - box.x) / 4, -BOX.width / 2.6, BOX.width / 2.6);
    const aside = isBack && !passed.length ? 14 : 0;
    const stops = [
        { x: port(upper, passed[0] ?? lower) + aside, y: upper.y + end },
        ...passed.flatMap(({ x, y }) => [
            { x, y: y - end },
            { x, y: y + end },
        ]),
        { x: port(lower, passed.at(-1) ?? upper) + aside, y: lower.y - end },
    ];
    if (isBack) stops.reverse();
    const bend = (a, b) => `C${a.x} ${(a.y + b.y) / 2} ${b.x} ${a.y + (b.y - a.y) / 4} ${b.x} ${b.y}`;
    return `M${stops[0].x} ${stops[0].y}${stops
        .slice(1)
        .map((stop, i) => bend(stops[i], stop))
        .join("")}`;
}

// For an edge that dagre did not route. It passes behind any boxes in its way.
function directCurve(from, to) {
    const [side, end] = [BOX.width / 2, BOX.height / 2];
    if (from === to) return `M${from.x + side} ${from.y - 8}c24 -14 24 30 0 16`;
    const [across, down] = [to.x - from.x, to.y - from.y];
    if (down <= 0) return `M${from.x + side} ${from.y}c40 0 ${across + 40} ${down} ${across} ${down}`;
    const bend = Math.min(down / 2, 120);
    return `M${from.x} ${from.y + end}C${from.x} ${from.y + bend} ${to.x} ${to.y - bend} ${to.x} ${to.y - end}`;
}

// Gives {width, height, boxes, curves}: the centre of each block's box, and {path, isDirect} for each edge.
// Edges between `favoured` blocks count as the heaviest.
function layOut(code, blocks, favoured = new Set()) {
    const isDrawn = new Set(blocks);
    const edges = code.edges.filter((edge) => isDrawn.has(edge.from) && isDrawn.has(edge.to));
    const graph = new dagre.graphlib.Graph({ multigraph: true });
    graph.setGraph({ align: "UL", nodesep: 14, edgesep: 8, ranksep: 28, marginx: 34, marginy: 16 });
    // What comes first goes on the left, where edges are straightened. Names that were numbers would be put in order.
    const nameOf = (block) => `b${block}`;
    const weightOf = (block) => favoured.has(block) + heat(code.blocks[block].count, code.peak);
    for (const block of blocks.toSorted((a, b) => weightOf(b) - weightOf(a))) graph.setNode(nameOf(block), { ...BOX });
    const links = affordableLinks(
        linkDownward(
            blocks,
            edges.filter((edge) => edge.from !== edge.to),
        ),
    );
    // Heavy edges are kept short, so that hot paths read from top to bottom.
    for (const link of links) {
        const isFavoured = favoured.has(link.upper) && favoured.has(link.lower);
        link.weight = isFavoured ? 20 : 1 + Math.round(9 * heat(link.edge.count, code.peak));
    }
    for (const link of links.toSorted((a, b) => a.isBack - b.isBack || b.weight - a.weight))
        graph.setEdge(nameOf(link.upper), nameOf(link.lower), link, link.isBack ? "back" : "forward");
    dagre.layout(graph);
    const boxes = new Map(blocks.map((block) => [block, graph.node(nameOf(block))]));
    const routed = new Map(links.map((link) => [link.edge, link]));
    const curveOf = (edge) => {
        const link = routed.get(edge);
        if (link) return { path: routedCurve(link, boxes.get(link.upper), boxes.get(link.lower)) };
        return { path: directCurve(boxes.get(edge.from), boxes.get(edge.to)), isDirect: edge.from !== edge.to };
    };
    const { width, height } = graph.graph();
    return { width, height, boxes, curves: new Map(edges.map((edge) => [edge, curveOf(edge)])) };
}
