// Making elements, for both pages. A string only ever becomes a text node, and nothing here parses
// HTML, so what students write stays text.
"use strict";

/** @typedef {Node|string|false|null|undefined} Child What is false or empty is left out. */

/** @param {string} id */
function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id Of an input or a select. */
function field(id) {
    return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @param {string} kind A tag and perhaps its classes, as in "li.hand.lowered".
 * @param {Child[]} children
 */
function make(kind, ...children) {
    const [tag, ...classes] = kind.split(".");
    const element = document.createElement(tag);
    element.classList.add(...classes);
    element.append(.../** @type {(Node|string)[]} */ (children.filter(Boolean)));
    return element;
}

/**
 * @param {string} kind
 * @param {() => unknown} onPress
 * @param {Child[]} children
 */
function button(kind, onPress, ...children) {
    const element = make(kind, ...children);
    element.addEventListener("click", onPress);
    return element;
}

/**
 * Text that has not changed is left alone, so that it stays selected.
 * @param {HTMLElement} element
 * @param {string} words
 */
function setText(element, words) {
    if (element.textContent !== words) {
        element.textContent = words;
    }
}

/** @type {WeakMap<Element, string>} The item that each element was drawn from, as JSON. */
const drawnFrom = new WeakMap();

/**
 * Makes the container's children show the items. The child of an unchanged item stays, so an update
 * does not take away the focus, or the button under a finger.
 * @template Item
 * @param {HTMLElement} container
 * @param {Item[]} items Plain data, which holds all that `draw` shows.
 * @param {(item: Item) => HTMLElement} draw
 */
function drawList(container, items, draw) {
    const old = new Map([...container.children].map(child => [drawnFrom.get(child), child]));
    const children = items.map(item => {
        const json = JSON.stringify(item);
        const child = old.get(json) ?? draw(item);
        old.delete(json);
        drawnFrom.set(child, json);
        return child;
    });
    const wanted = new Set(children);
    [...container.children].filter(child => !wanted.has(child)).forEach(child => child.remove());
    let next = container.firstElementChild;
    for (const child of children) {
        if (child === next) {
            next = child.nextElementSibling;
        } else {
            container.insertBefore(child, next);
        }
    }
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun, plural = `${noun}s`) {
    return `${count} ${count === 1 ? noun : plural}`;
}

/** The name of the part that the address asks for, or "" to follow the busiest. */
function askedPart() {
    return new URLSearchParams(location.search).get("part") ?? "";
}

/**
 * Fills in the menu of parts, and gives the one to show.
 * @param {Part[]} parts
 * @param {string} busiest
 */
function offerParts(parts, busiest) {
    const asked = parts.find(part => part.name === askedPart());
    const shown = asked ?? parts.find(part => part.name === busiest) ?? parts[0];
    const automatic = {name: "", title: asked ? "The busiest" : `Busiest: ${shown.title}`};
    drawList(byId("part"), [automatic, ...parts], part => new Option(part.title, part.name));
    field("part").value = asked?.name ?? "";
    byId("part").hidden = parts.length < 2;
    return shown;
}

/** @param {() => void} redraw The choice is kept in the address, so it can be bookmarked. */
function onChoosingPart(redraw) {
    byId("part").addEventListener("change", () => {
        const query = new URLSearchParams({part: field("part").value});
        history.replaceState(null, "", field("part").value ? `?${query}` : location.pathname);
        redraw();
    });
}
