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

function button(label, title, onclick) {
    return html("button", { class: "button", title, onclick }, label);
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

function pageHeader(title, subtitle, ...extras) {
    const root = document.documentElement;
    const switchTheme = () => {
        const isDark = root.dataset.theme
            ? root.dataset.theme === "dark"
            : matchMedia("(prefers-color-scheme: dark)").matches;
        root.dataset.theme = isDark ? "light" : "dark";
    };
    document.title = `${title} - pathprof`;
    return html(
        "header",
        {},
        html("h1", { class: "clip" }, title),
        html("p", { class: "faint clip grow", title: subtitle }, subtitle),
        extras,
        fill(button("Light / dark", "Switch the colours", switchTheme), { id: "theme" }, []),
    );
}

// Calls actions[key] for a key that is pressed outside a text field.
function bindKeys(actions) {
    document.addEventListener("keydown", (event) => {
        if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
        if (event.target.matches("input") || !Object.hasOwn(actions, event.key)) return;
        event.preventDefault();
        actions[event.key]();
    });
}
