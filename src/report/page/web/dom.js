// Making elements. A string only ever becomes a text node or an attribute's value, never markup.

function fill(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === "function") element.addEventListener(name.slice(2), value);
        else if (value !== null && value !== undefined) element.setAttribute(name, value);
    }
    for (const child of children.flat()) if (child || child === 0) element.append(child);
    return element;
}

// An attribute such as onclick takes a function. Children may come in arrays, and null, false and "" are passed over.
function html(tag, attributes = {}, ...children) {
    return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
    return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function refill(element, ...children) {
    element.replaceChildren();
    return fill(element, {}, children);
}

function button(label, title, onclick, attributes = {}) {
    return html("button", { class: "button", title, onclick, ...attributes }, label);
}

// The names whose values are true, for a class attribute.
function classes(flags) {
    return Object.keys(flags)
        .filter((name) => flags[name])
        .join(" ");
}

function clamp(value, least, most) {
    return Math.max(least, Math.min(most, value));
}

// The address's query holds the theme, and the sort and filter of a suite's index. Links between a suite's pages carry
// it along, since files have no storage in common.
function setting(name) {
    return new URLSearchParams(location.search).get(name) ?? "";
}

function keepSetting(name, value) {
    const address = new URL(location.href);
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
    history.replaceState(null, "", address);
    for (const link of document.querySelectorAll("a.carries")) link.search = address.search;
}

function pageAddress(path) {
    return `./${path}${location.search}`;
}

function pageLink(path, label, attributes = {}) {
    return html("a", { class: "carries", href: pageAddress(path), ...attributes }, label);
}

function pageHeader({ back, title, subtitle, extra }) {
    const root = document.documentElement;
    const switchTheme = () => {
        const isDark = root.dataset.theme
            ? root.dataset.theme === "dark"
            : matchMedia("(prefers-color-scheme: dark)").matches;
        root.dataset.theme = isDark ? "light" : "dark";
        keepSetting("theme", root.dataset.theme);
    };
    if (setting("theme")) root.dataset.theme = setting("theme");
    document.title = `${title} - pathprof`;
    return html(
        "header",
        {},
        back && pageLink(back, "\u2190 Suite", { id: "back" }),
        html("h1", { class: "clip", title }, title),
        html("p", { class: "faint clip grow", title: subtitle }, subtitle),
        extra,
        button("Light / dark", "Switch the colours", switchTheme, { id: "theme" }),
    );
}

// Calls actions[key] for a key that is pressed outside a text field. An action that gives false leaves the key alone.
function bindKeys(actions) {
    document.addEventListener("keydown", (event) => {
        if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
        if (event.target.matches("input") || !Object.hasOwn(actions, event.key)) return;
        if (event.key === "Enter" && event.target.matches("a, button, summary")) return;
        if (actions[event.key](event) !== false) event.preventDefault();
    });
}

// A button or link that was clicked with the mouse would otherwise take the next Enter for itself.
function releaseFocusAfterClicks() {
    document.addEventListener("click", (event) => event.detail && event.target.closest("a, button, summary")?.blur());
}

// A handle between two panes, which sets its parent's --split to the first one's part. The style sheet decides whether
// they lie side by side or one above the other.
function splitter(label) {
    const isUpright = () => handle.offsetHeight > handle.offsetWidth;
    const moveTo = (x, y) => {
        const frame = handle.parentNode.getBoundingClientRect();
        const part = isUpright() ? (x - frame.left) / frame.width : (y - frame.top) / frame.height;
        const percent = Math.round(clamp(1000 * part, 120, 880)) / 10;
        handle.parentNode.style.setProperty("--split", `${percent}%`);
        handle.setAttribute("aria-valuenow", percent);
    };
    const handle = html("div", {
        class: "splitter",
        role: "separator",
        tabindex: 0,
        title: "Drag to resize",
        "aria-label": label,
        onmousedown: (event) => event.preventDefault(),
        onpointerdown: (event) => handle.setPointerCapture(event.pointerId),
        onpointermove: (event) => handle.hasPointerCapture(event.pointerId) && moveTo(event.clientX, event.clientY),
        onkeydown: (event) => {
            const distance = { ArrowLeft: -30, ArrowUp: -30, ArrowRight: 30, ArrowDown: 30 }[event.key];
            if (!distance) return;
            event.preventDefault();
            const { left, top } = handle.getBoundingClientRect();
            moveTo(left + distance, top + distance);
        },
    });
    return handle;
}

// Unlike scrollIntoView(), this never scrolls the page around the list.
function keepInSight(list, item) {
    if (!item) return;
    const [frame, box] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
    list.scrollTop += Math.min(0, box.top - frame.top) + Math.max(0, box.bottom - frame.bottom);
}
