// Making elements and phrases. Text always becomes a text node, so nothing in a recording is
// markup.
"use strict";

/** @param {string} id */
function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {Recording} */
const RECORDING = JSON.parse(byId("recording").textContent ?? "");

/**
 * @param {string} kind
 * @returns {any[]}
 */
function recordsOf(kind) {
    return RECORDING.records.filter(each => each.record === kind);
}

/**
 * Replaces what the element holds.
 * @template {Element} T
 * @param {T} element
 * @param {Content} content
 */
function fill(element, content) {
    const parts = /** @type {unknown[]} */ ([content]).flat(Infinity).filter(x => x || x === 0);
    element.replaceChildren(...parts.map(part => part instanceof Node ? part : String(part)));
    return element;
}

/** @typedef {Record<string, string|number|boolean|null|((event: any) => void)>} Attributes */

/**
 * An attribute whose value is a function listens for the event of that name.
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 */
function withAttributes(element, attributes) {
    for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === "function") {
            element.addEventListener(name, value);
        } else if (value !== null) {
            element.setAttribute(name, String(value));
        }
    }
    return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...Content} content
 */
function html(tag, attributes, ...content) {
    return fill(withAttributes(document.createElement(tag), attributes), content);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...Content} content
 */
function svg(tag, attributes, ...content) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    return fill(withAttributes(element, attributes), content);
}

/** @param {Record<string, unknown>} names Those with a true value are the classes. */
function classes(names) {
    return Object.keys(names).filter(name => names[name]).join(" ");
}

/** @param {Content} text */
const code = text => html("code", {}, text);
/** @param {...Content} text */
const strong = (...text) => html("strong", {}, text);
/** @param {...Content} text */
const paragraph = (...text) => html("p", {}, text);
/** @param {string} letter */
const badge = letter => html("span", {class: "badge"}, letter);

/**
 * @param {Content} text
 * @param {() => void} click
 */
function link(text, click) {
    return html("button", {class: "link", click}, text);
}

/**
 * @param {number} count
 * @param {string} noun
 */
function plural(count, noun) {
    return `${count.toLocaleString("en")} ${noun}${
        count === 1            ? "" :
            noun.endsWith("s") ? "es" :
                                 "s"}`;
}

/** @param {string} text */
function capitalised(text) {
    return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * "0 to 2, 7 and 9", from numbers in rising order.
 * @param {number[]} numbers
 */
function rangesOf(numbers) {
    const starts = numbers.filter((number, i) => numbers[i - 1] !== number - 1);
    const ends = numbers.filter((number, i) => numbers[i + 1] !== number + 1);
    const parts =
        starts.map((start, i) => start === ends[i] ? `${start}` : `${start} to ${ends[i]}`);
    if (parts.length > 5) {
        return `${parts.slice(0, 3).join(", ")}, … ${parts[parts.length - 1]}`;
    }
    return parts.join(", ").replace(/, (?!.*, )/, " and ");
}

/**
 * 0 to count - 1.
 * @param {number} count
 */
function upTo(count) {
    return Array.from({length: count}, (_, i) => i);
}

/**
 * @template K, V
 * @param {Map<K, V[]>} map
 * @param {K} key
 * @param {V} value
 */
function addTo(map, key, value) {
    const list = map.get(key) ?? [];
    map.set(key, list);
    list.push(value);
}

/**
 * Of the items that have the same key, keeps the first.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} keyOf
 */
function firstOfEach(items, keyOf) {
    return items.filter((item, i) => items.findIndex(each => keyOf(each) === keyOf(item)) === i);
}

/**
 * Scrolls a box, and not the page, until something in it is in sight.
 * @param {Element} box
 * @param {Element|null} target
 */
function reveal(box, target) {
    if (!target) {
        return;
    }
    const outer = box.getBoundingClientRect(), inner = target.getBoundingClientRect();
    const margin = 2 * inner.height;
    if (inner.top < outer.top + margin || inner.bottom > outer.bottom - margin) {
        box.scrollTop += inner.top - outer.top - outer.height / 3;
    }
    if (inner.width < outer.width / 2 &&
        (inner.left < outer.left + 100 || inner.right > outer.right)) {
        box.scrollLeft += inner.left - outer.left - outer.width / 2;
    }
}
