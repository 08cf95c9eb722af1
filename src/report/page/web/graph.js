// A function's control-flow graph, drawn from dot's layout.

const GRAPH_MARGIN = 14;
const SMALLEST_READABLE = 0.72;
const LONGEST_NAME = 15;
const MOST_NODES_AT_ONCE = 80;
const NEAR_DISTANCE = 200;

// dot's plain format is in inches, with y running upward.
function parseLayout(lines) {
    const layout = { boxes: new Map(), curves: new Map() };
    for (const line of lines) {
        const [kind, ...words] = line.split(" ");
        const points = words.map((word) => word * 72);
        const at = (i) => [points[i] + GRAPH_MARGIN, layout.height - GRAPH_MARGIN - points[i + 1]];
        if (kind === "graph") {
            Object.assign(layout, { width: points[1] + 2 * GRAPH_MARGIN, height: points[2] + 2 * GRAPH_MARGIN });
        } else if (kind === "node") {
            layout.boxes.set(Number(words[0]), { x: at(1)[0], y: at(1)[1], width: points[3], height: points[4] });
        } else if (kind === "edge") {
            const [start, ...rest] = Array.from({ length: words[2] }, (_, i) => at(3 + 2 * i).join(" "));
            layout.curves.set(`${words[0]} ${words[1]}`, `M${start}C${rest.join(" ")}`);
        }
    }
    return layout;
}

function arrowhead(id) {
    const size = { markerUnits: "userSpaceOnUse", markerWidth: 8, markerHeight: 10, refX: 1, refY: 5 };
    return svg("marker", { id, orient: "auto", ...size }, svg("path", { d: "M0 0.5L8 5L0 9.5Z" }));
}

function drawEdge(code, edge, curve) {
    const reached = amount(code.blocks[edge.from].count);
    const hasShare = reached > 0 && edge.count !== null && !edge.note;
    const share = hasShare ? ` (${formatPercent((100 * amount(edge.count)) / reached)})` : "";
    return svg(
        "path",
        {
            d: curve,
            class: classes({ edge: true, idle: edge.count === 0, unknown: edge.count === null }),
            "stroke-width": (1 + 4 * heat(edge.count, code.peak)).toFixed(1),
        },
        svg("title", {}, `Taken ${phrase(edge.count, "time")}${share}${edge.note && `: ${edge.note}`}`),
    );
}

function drawNode(code, block, box, onclick) {
    const name = code.blockName(block);
    const lines = block.places.map((place) => `${code.files[place.file]}:${place.line}`);
    return svg(
        "g",
        {
            class: classes({ node: true, idle: block.count === 0, unknown: block.count === null }),
            "data-block": block.index,
            transform: `translate(${box.x} ${box.y})`,
            style: heatStyle(block.count, code.peak),
            onclick,
        },
        svg(
            "title",
            {},
            `Block ${block.index}${block.name && ` (${block.name})`}: ${phrase(block.instructions, "instruction")}, ` +
                `run ${phrase(block.count, "time")}\n${lines.join(" ")}`,
        ),
        svg("rect", { x: -box.width / 2, y: -box.height / 2, width: box.width, height: box.height, rx: 5 }),
        svg(
            "text",
            { class: "name", y: -3 },
            name.length > LONGEST_NAME ? `\u2026${name.slice(2 - LONGEST_NAME)}` : name,
        ),
        svg("text", { y: 11 }, formatCount(block.count)),
    );
}

class Graph {
    constructor(onPick) {
        this.onPick = onPick;
        this.remark = html("span", { class: "faint clip grow" });
        this.scroller = html("div", {
            class: "graph",
            tabindex: 0,
            role: "region",
            "aria-label": "Control-flow graph",
            onpointermove: (event) => this.drag(event),
            onscroll: () => this.attachNearNodes(),
        });
        this.controls = html(
            "span",
            { style: "flex: none" },
            button("\u2212", "Zoom out (-)", () => this.zoom(1 / 1.3)),
            " ",
            button("+", "Zoom in (+)", () => this.zoom(1.3)),
            " ",
            button("Fit", "Show the whole graph (0)", () => this.fit()),
        );
        this.element = html(
            "section",
            { class: "panel" },
            html("div", { class: "bar" }, html("h3", {}, "Graph"), this.remark, this.controls),
            this.scroller,
        );
        new ResizeObserver(() => this.attachNearNodes()).observe(this.scroller);
    }

    drag(event) {
        if (event.buttons === 1 && event.pointerType === "mouse" && event.target.closest("svg"))
            this.scroller.scrollBy(-event.movementX, -event.movementY);
    }

    draw(code) {
        const { boxes, curves, width, height } = (this.layout = parseLayout(code.layout));
        this.nodes = new Map();
        for (const [index, box] of boxes)
            this.nodes.set(
                index,
                drawNode(code, code.blocks[index], box, () => this.onPick(index)),
            );
        this.edges = new Map();
        for (const edge of code.edges) {
            const key = `${edge.from} ${edge.to}`;
            this.edges.set(key, drawEdge(code, edge, curves.get(key)));
        }
        this.edgeLayer = svg("g", {}, [...this.edges.values()]);
        this.nodeLayer = svg("g");
        this.badgeLayer = svg("g");
        this.picture = svg(
            "svg",
            { viewBox: `0 0 ${width} ${height}` },
            arrowhead("arrow"),
            arrowhead("marked-arrow"),
            this.edgeLayer,
            this.nodeLayer,
            this.badgeLayer,
        );
        refill(this.scroller, this.picture);
    }

    show(code, route, steps, problem) {
        const shown = code.blocks.filter((block) => block.isShown).length;
        this.remark.title = shown < code.blocks.length ? "The other blocks never ran" : "";
        this.remark.textContent =
            shown < code.blocks.length
                ? `${formatCount(shown)} of ${formatCount(code.blocks.length)} blocks`
                : phrase(shown, "block");
        this.controls.hidden = !code.layout;
        if (!code.layout) {
            this.code = this.layout = null;
            refill(this.scroller, html("p", { class: "empty" }, `There is no graph. ${problem}`));
            return;
        }
        if (code !== this.code) this.draw((this.code = code));
        this.markRoute(route, steps);
        const hottest = code.blocks.find((block) => amount(block.count) === code.peak) ?? code.blocks[0];
        this.frame(route?.blocks ?? [hottest.index]);
    }

    // A block's badge is the number of its first step, as in the listing.
    markRoute(route, steps) {
        for (const element of [...this.nodes.values(), ...this.edges.values()])
            element.classList.remove("marked", "current");
        const numbers = new Map();
        steps.forEach((step, i) => step.blocks.forEach((block) => numbers.has(block) || numbers.set(block, i + 1)));
        refill(
            this.badgeLayer,
            [...numbers].map(([block, number]) => {
                const box = this.layout.boxes.get(block);
                return (
                    box &&
                    svg(
                        "g",
                        { class: "badge", transform: `translate(${box.x - box.width / 2} ${box.y - box.height / 2})` },
                        svg("circle", { r: 9 }),
                        svg("text", { y: 3.5 }, number),
                    )
                );
            }),
        );
        route?.blocks.forEach((block, i) => {
            this.nodes.get(block)?.classList.add("marked");
            const edge = this.edges.get(`${block} ${route.blocks[i + 1] ?? route.header}`);
            if (edge) this.edgeLayer.appendChild(edge).classList.add("marked");
        });
    }

    scaleToFit(width, height) {
        return Math.min(1, (this.scroller.offsetWidth - 16) / width, (this.scroller.offsetHeight - 16) / height);
    }

    // Shows the whole graph, or all these blocks, if they stay readable; otherwise the first block.
    frame(blocks) {
        const boxes = blocks.map((block) => this.layout.boxes.get(block)).filter(Boolean);
        const span = (axis, margin) => {
            const [low, high] = [Math.min, Math.max].map((pick) =>
                boxes.reduce((end, box) => pick(end, box[axis]), boxes[0][axis]),
            );
            return { low, size: high - low + margin, middle: (low + high) / 2 };
        };
        const whole = this.scaleToFit(this.layout.width, this.layout.height);
        if (whole >= SMALLEST_READABLE || !boxes.length) return this.fit();
        const [across, down] = [span("x", 150), span("y", 80)];
        const scale = clamp(this.scaleToFit(across.size, down.size), SMALLEST_READABLE, 0.85);
        const [width, height] = [this.scroller.offsetWidth / scale, this.scroller.offsetHeight / scale];
        this.centre(
            scale,
            across.size <= width ? across.middle : boxes[0].x,
            down.size <= height ? down.middle : boxes[0].y + height / 2 - 60,
        );
    }

    centre(scale, x, y) {
        this.scale = scale;
        fill(this.picture, { width: this.layout.width * scale, height: this.layout.height * scale }, []);
        this.scroller.scrollTo(x * scale - this.scroller.clientWidth / 2, y * scale - this.scroller.clientHeight / 2);
        this.attachNearNodes();
    }

    // Laying out the text of a large graph's every box would make a click slow, so boxes come in as they get near.
    attachNearNodes() {
        if (!this.layout) return;
        const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.scroller;
        const isNear = (place, start, size) =>
            Math.abs(place * this.scale - start - size / 2) < size / 2 + NEAR_DISTANCE;
        for (const [index, node] of this.nodes) {
            const { x, y } = this.layout.boxes.get(index);
            const isWanted =
                this.nodes.size <= MOST_NODES_AT_ONCE ||
                (isNear(x, scrollLeft, clientWidth) && isNear(y, scrollTop, clientHeight));
            if (isWanted && !node.parentNode) this.nodeLayer.append(node);
        }
    }

    fit() {
        if (this.layout) this.centre(this.scaleToFit(this.layout.width, this.layout.height), 0, 0);
    }

    zoom(factor) {
        if (!this.layout) return;
        const [frame, picture] = [this.scroller.getBoundingClientRect(), this.picture.getBoundingClientRect()];
        this.centre(
            clamp(this.scale * factor, 0.01, 3),
            (frame.left + this.scroller.clientWidth / 2 - picture.left) / this.scale,
            (frame.top + this.scroller.clientHeight / 2 - picture.top) / this.scale,
        );
    }

    point(blocks, scrolls) {
        if (!this.layout) return;
        for (const [index, node] of this.nodes) node.classList.toggle("current", blocks.includes(index));
        const first = blocks.find((block) => this.nodes.has(block));
        if (!scrolls || first === undefined) return;
        const [frame, node] = [this.scroller.getBoundingClientRect(), this.nodes.get(first).getBoundingClientRect()];
        if (node.left < frame.left || node.right > frame.right || node.top < frame.top || node.bottom > frame.bottom)
            this.centre(this.scale, this.layout.boxes.get(first).x, this.layout.boxes.get(first).y);
    }
}
