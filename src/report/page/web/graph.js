// A function's control-flow graph, with a route marked on it.

const USUAL_SCALE = 0.75;
const SMALLEST_READABLE = 0.6;
const SMALLEST_WITH_TEXT = 0.3;
const ZOOM_STEP = 1.3;
const LONGEST_NAME = 15;
const SHORTEST_DRAG = 4;
// A graph larger than the first opens with only the part around the route. One larger than the second has only parts.
const MOST_BLOCKS_AT_ONCE = 300;
const MOST_BLOCKS_ON_REQUEST = 1000;

function arrowhead(id) {
    const size = { markerUnits: "userSpaceOnUse", markerWidth: 8, markerHeight: 10, refX: 6, refY: 5 };
    return svg("marker", { id, orient: "auto", ...size }, svg("path", { d: "M0 0.5L8 5L0 9.5Z" }));
}

// "58 (n < MAX_MATCH): true", or nothing for an edge that is no choice.
function describeWay(code, edge) {
    const { branch } = code.blocks[edge.from];
    const words = [...(branch?.ways.values() ?? [])].filter((way) => way.to === edge.to).map((way) => way.word);
    return branch && `${branchName(branch)}: ${words.join(", ")}\n`;
}

function drawEdge(code, edge, curve) {
    const share = shareOf(edge.count, code.blocks[edge.from].count);
    return svg(
        "path",
        {
            d: curve.path,
            class: classes({
                edge: true,
                idle: edge.count === 0,
                unknown: edge.count === null,
                direct: curve.isDirect,
            }),
            style: `--width: ${(1 + 3 * heat(edge.count, code.peak)).toFixed(1)}px`,
        },
        svg(
            "title",
            {},
            describeWay(code, edge),
            `Taken ${phrase(edge.count, "time")}`,
            share !== null && edge.count !== ">=0" && ` (${formatPercent(share)})`,
            edge.note && `: ${edge.note}`,
        ),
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
            { class: "title", y: -3 },
            name.length > LONGEST_NAME ? `\u2026${name.slice(2 - LONGEST_NAME)}` : name,
        ),
        svg("text", { y: 11 }, formatCount(block.count)),
    );
}

function drawBadge(box, number) {
    return svg(
        "g",
        { class: "badge", transform: `translate(${box.x - box.width / 2} ${box.y - box.height / 2})` },
        svg("circle", { r: 9 }),
        svg("text", { y: 3.5 }, number),
    );
}

class Graph {
    constructor(onPick) {
        this.onPick = onPick;
        this.title = html("h3", {}, "Graph");
        this.remark = html("span", { class: "faint clip grow" });
        this.scroller = html("div", {
            class: "graph",
            tabindex: 0,
            role: "region",
            "aria-label": "Control-flow graph",
            onpointerdown: (event) => this.grab(event),
            onpointermove: (event) => this.drag(event),
            onwheel: (event) => this.zoomByWheel(event),
        });
        this.routeButton = button("Path", "Fit the path (r)", () => this.fitRoute(), { id: "fit-route" });
        this.controls = html(
            "span",
            { class: "controls" },
            button("\u2212", "Zoom out (- or Ctrl with the wheel)", () => this.zoom(1 / ZOOM_STEP)),
            button("+", "Zoom in (+ or Ctrl with the wheel)", () => this.zoom(ZOOM_STEP)),
            this.routeButton,
            button("Fit", "Fit the whole graph (0)", () => this.fitWhole(), { id: "fit" }),
        );
        this.element = html(
            "section",
            { class: "panel" },
            html("div", { class: "bar" }, this.title, this.remark, this.controls),
            this.scroller,
        );
        // What was fitted stays so when the pane changes its size.
        new ResizeObserver(() => this.refit?.()).observe(this.scroller, { box: "border-box" });
    }

    // A finger scrolls by itself, and so does a scroll bar.
    grab(event) {
        const isOnBar = event.target === this.scroller;
        const { scrollLeft, scrollTop } = this.scroller;
        this.grip = event.pointerType === "mouse" && !isOnBar && { event, scrollLeft, scrollTop };
        this.wasDragged = false;
    }

    drag(event) {
        if (!this.grip || event.buttons !== 1) return (this.grip = null);
        const [across, down] = [event.clientX - this.grip.event.clientX, event.clientY - this.grip.event.clientY];
        if (!this.wasDragged && Math.hypot(across, down) < SHORTEST_DRAG) return;
        Object.assign(this, { wasDragged: true, refit: null });
        this.scroller.setPointerCapture(event.pointerId);
        this.scroller.scrollTo(this.grip.scrollLeft - across, this.grip.scrollTop - down);
    }

    zoomByWheel(event) {
        if (!event.ctrlKey && !event.metaKey) return;
        event.preventDefault();
        this.zoom(ZOOM_STEP ** clamp(-event.deltaY / 50, -1, 1), { x: event.clientX, y: event.clientY });
    }

    show(code, route, steps) {
        Object.assign(this, { code, route, steps });
        this.routeButton.hidden = !route;
        if (!globalThis.dagre) {
            this.controls.hidden = true;
            refill(
                this.scroller,
                html("p", { class: "empty" }, "There is no graph: pathprof was built without dagre."),
            );
            return;
        }
        const hottest = code.shown.find((block) => amount(code.blocks[block].count) === code.peak) ?? code.shown[0];
        const seeds = route?.blocks ?? [hottest];
        if (code.layout || code.shown.length <= MOST_BLOCKS_AT_ONCE) this.drawWhole();
        else this.drawAround(seeds, 0);
        this.fitBy(() => this.frame(seeds));
    }

    drawWhole() {
        this.draw((this.code.layout ??= layOut(this.code, this.code.shown)));
    }

    drawAround(seeds, place) {
        this.draw(layOut(this.code, blocksAround(this.code, seeds, place), new Set(seeds)));
    }

    draw(layout) {
        if (layout !== this.layout) {
            const { code } = this;
            this.layout = layout;
            this.nodes = new Map();
            for (const [index, box] of layout.boxes)
                this.nodes.set(
                    index,
                    drawNode(code, code.blocks[index], box, () => this.wasDragged || this.onPick(index)),
                );
            this.edges = new Map();
            for (const [edge, curve] of layout.curves)
                this.edges.set(`${edge.from} ${edge.to}`, drawEdge(code, edge, curve));
            this.edgeLayer = svg("g", {}, [...this.edges.values()]);
            this.badgeLayer = svg("g");
            this.picture = svg(
                "svg",
                { viewBox: `0 0 ${layout.width} ${layout.height}` },
                arrowhead("arrow"),
                arrowhead("marked-arrow"),
                this.edgeLayer,
                svg("g", {}, [...this.nodes.values()]),
                this.badgeLayer,
            );
            refill(this.scroller, this.picture);
            this.describe();
        }
        this.markRoute();
    }

    describe() {
        const { blocks, shown } = this.code;
        const drawn = this.layout.boxes.size;
        const isPart = drawn < shown.length;
        const counted = (drawn < blocks.length ? `${formatCount(drawn)} of ` : "") + phrase(blocks.length, "block");
        this.remark.textContent = drawn < blocks.length ? counted.replace(/ blocks$/, "") : counted;
        this.title.textContent = isPart ? "Part" : "Graph";
        this.remark.title = counted;
        if (isPart && shown.length <= MOST_BLOCKS_ON_REQUEST) this.remark.title += ". Fit shows more.";
        else if (isPart) this.remark.title += ". Choose a step or a line to see the blocks around it.";
        else if (drawn < blocks.length && blocks.every((block) => block.isShown || block.count === 0))
            this.remark.title += ". The others never ran.";
    }

    // A block's badge is the number of its first step, as in the listing.
    markRoute() {
        const { route, steps, layout } = this;
        for (const element of [...this.nodes.values(), ...this.edges.values()])
            element.classList.remove("marked", "current");
        const numbers = new Map();
        steps.forEach((step, i) => step.blocks.forEach((block) => numbers.has(block) || numbers.set(block, i + 1)));
        refill(
            this.badgeLayer,
            [...layout.boxes].map(([block, box]) => numbers.has(block) && drawBadge(box, numbers.get(block))),
        );
        route?.blocks.forEach((block, i) => {
            this.nodes.get(block)?.classList.add("marked");
            const edge = this.edges.get(`${block} ${route.blocks[i + 1] ?? route.header}`);
            if (edge) this.edgeLayer.appendChild(edge).classList.add("marked");
        });
    }

    scaleToFit({ width, height }) {
        return Math.min(1, (this.scroller.offsetWidth - 16) / width, (this.scroller.offsetHeight - 16) / height);
    }

    // The rectangle around these boxes and edges, by its middle and size.
    extent(boxes, edges = []) {
        const corners = edges
            .map((edge) => edge.getBBox())
            .flatMap((at) => [at, { x: at.x + at.width, y: at.y + at.height }]);
        const [xs, ys] = ["x", "y"].map((axis) => [...boxes, ...corners].map((point) => point[axis]));
        const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
        const size = { width: right - left + BOX.width + 30, height: bottom - top + BOX.height + 30 };
        return { x: (left + right) / 2, y: (top + bottom) / 2, ...size };
    }

    boxesOf(blocks) {
        return blocks.map((block) => this.layout.boxes.get(block)).filter(Boolean);
    }

    fitBy(refit) {
        (this.refit = refit)();
    }

    // Shows the whole graph, or all these blocks, if they stay readable; otherwise the first block.
    frame(blocks) {
        const whole = this.scaleToFit(this.layout);
        const boxes = this.boxesOf(blocks);
        if (whole >= SMALLEST_READABLE || !boxes.length) return this.place(whole, { x: 0, y: 0 });
        const area = this.extent(boxes);
        const fitting = this.scaleToFit(area);
        const scale = fitting >= SMALLEST_READABLE ? Math.min(fitting, USUAL_SCALE) : USUAL_SCALE;
        const [width, height] = [this.scroller.offsetWidth / scale, this.scroller.offsetHeight / scale];
        this.place(scale, {
            x: area.width <= width ? area.x : boxes[0].x,
            y: area.height <= height ? area.y : boxes[0].y + height / 2 - 60,
        });
    }

    fitWhole() {
        if (!this.layout) return;
        if (!this.code.layout && this.code.shown.length <= MOST_BLOCKS_ON_REQUEST) this.drawWhole();
        this.fitBy(() => this.place(this.scaleToFit(this.layout), { x: 0, y: 0 }));
    }

    fitRoute() {
        if (!this.layout || !this.route) return;
        if (!this.boxesOf(this.route.blocks).length) this.drawAround(this.route.blocks, 0);
        const area = this.extent(this.boxesOf(this.route.blocks), [...this.edgeLayer.querySelectorAll(".marked")]);
        this.fitBy(() => this.place(this.scaleToFit(area), area));
    }

    middle() {
        const { left, top } = this.scroller.getBoundingClientRect();
        return { x: left + this.scroller.clientWidth / 2, y: top + this.scroller.clientHeight / 2 };
    }

    // Brings a point of the graph to a point of the window, or else to the middle of the pane.
    place(scale, point, target) {
        this.scale = scale;
        fill(this.picture, { width: this.layout.width * scale, height: this.layout.height * scale }, []);
        this.picture.style.setProperty("--pixel", `${1 / scale}px`);
        this.picture.classList.toggle("far", scale < SMALLEST_WITH_TEXT);
        const { left, top } = this.picture.getBoundingClientRect();
        const { x, y } = target ?? this.middle();
        this.scroller.scrollBy(left + point.x * scale - x, top + point.y * scale - y);
    }

    // What is at `target` stays there.
    zoom(factor, target = this.middle()) {
        if (!this.layout) return;
        const { left, top } = this.picture.getBoundingClientRect();
        const point = { x: (target.x - left) / this.scale, y: (target.y - top) / this.scale };
        this.refit = null;
        this.place(clamp(this.scale * factor, Math.min(this.scaleToFit(this.layout), 0.5), 3), point, target);
    }

    // Picks out these blocks, and with `scrolls` brings the first into sight.
    point(blocks, scrolls) {
        if (!this.layout) return;
        const [first] = blocks;
        if (scrolls && first !== undefined) {
            this.refit = null;
            const isMissing = !this.nodes.has(first);
            const place = this.route?.blocks.indexOf(first) ?? -1;
            if (isMissing) this.drawAround(place < 0 ? [first] : this.route.blocks, place);
            const [frame, node] = [this.scroller, this.nodes.get(first)].map((it) => it.getBoundingClientRect());
            const isOutside =
                node.left < frame.left ||
                node.right > frame.right ||
                node.top < frame.top ||
                node.bottom > frame.bottom;
            if (isMissing || isOutside) this.place(this.scale, this.layout.boxes.get(first));
        }
        for (const [index, node] of this.nodes) node.classList.toggle("current", blocks.includes(index));
    }
}
