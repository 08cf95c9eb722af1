// Cumulative flow against the number of paths, heaviest first, on a logarithmic axis.

const CURVE = { left: 46, right: 20, top: 10, bottom: 22, height: 132 };

class Curve {
    // `describe` words a path's place on the curve.
    constructor(paths, describe, onChoose) {
        Object.assign(this, { paths, describe });
        this.caption = html("p", { class: "faint clip" });
        this.picture = svg("svg", {
            role: "img",
            "aria-label": "Cumulative share of the flow against the number of paths",
            onpointermove: (event) => this.point(this.pathAt(event)),
            onpointerleave: () => this.point(this.chosen),
            onclick: (event) => onChoose(this.pathAt(event)),
        });
        this.dot = svg("circle", { class: "dot", r: 4.5 });
        this.element = html("div", { class: "curve" }, this.picture, this.caption);
        this.width = 0;
        new ResizeObserver(() => this.draw()).observe(this.element);
    }

    x(rank) {
        return CURVE.left + (this.width * Math.log(rank)) / Math.log(Math.max(this.paths.length, 2));
    }

    y(percent) {
        return CURVE.top + (CURVE.height - CURVE.top - CURVE.bottom) * (1 - Math.min(amount(percent), 100) / 100);
    }

    pathAt(event) {
        const part = (event.clientX - this.picture.getBoundingClientRect().left - CURVE.left) / this.width;
        return this.paths[clamp(Math.round(this.paths.length ** part), 1, this.paths.length) - 1];
    }

    axes() {
        const marks = [0, 50, 100].flatMap((percent) => [
            svg("path", { class: "rule", d: `M${CURVE.left} ${this.y(percent)}h${this.width}` }),
            svg("text", { x: CURVE.left - 7, y: this.y(percent) + 4, "text-anchor": "end" }, `${percent}%`),
        ]);
        const end = this.x(this.paths.length);
        const label = (x, anchor, text) => svg("text", { x, y: CURVE.height - 6, "text-anchor": anchor }, text);
        for (let rank = 1; rank < this.paths.length; rank *= 10) {
            marks.push(svg("path", { class: "rule", d: `M${this.x(rank)} ${this.y(100)}V${this.y(0)}` }));
            if (end - this.x(rank) > 90) marks.push(label(this.x(rank), "middle", formatCount(rank)));
        }
        return [...marks, label(end + 10, "end", phrase(this.paths.length, "path"))];
    }

    draw() {
        this.width = this.element.clientWidth - CURVE.left - CURVE.right;
        const points = [];
        let lastX = -Infinity;
        for (const path of this.paths) {
            const x = this.x(path.rank);
            if (x - lastX >= 1 || path === this.paths.at(-1)) points.push(`${(lastX = x)} ${this.y(path.cumulative)}`);
        }
        const line = `M${points.join("L")}`;
        refill(
            this.picture,
            this.axes(),
            svg("path", { class: "area", d: `${line}V${this.y(0)}H${CURVE.left}Z` }),
            svg("path", { class: classes({ line: true, inexact: markOf(this.paths.at(-1).cumulative) }), d: line }),
            this.dot,
        );
        this.point(this.chosen);
    }

    point(path) {
        this.dot.style.display = path ? "" : "none";
        if (path) fill(this.dot, { cx: this.x(path.rank), cy: this.y(path.cumulative) }, []);
        this.caption.textContent = this.describe(path ?? this.paths.at(-1));
    }

    mark(path) {
        this.point((this.chosen = path));
    }
}
