// The search box. It lists the sections that hold every word of the query, best first.
"use strict";

const MOST_RESULTS = 20;
const EXCERPT_LETTERS = 150;
const TOP = document.documentElement.dataset.top;
const searchBox = /** @type {HTMLInputElement} */ (part("#search"));

/** @type {Promise<unknown> | undefined} */
let indexLoaded;

/** A page on a disk may not fetch a file, but it may load a script. */
function loadIndex() {
    indexLoaded = indexLoaded ?? new Promise((resolve) => {
                      const script = document.createElement("script");
                      script.src = `${TOP}assets/search-index.js`;
                      script.onload = resolve;
                      document.head.append(script);
                  });
    return indexLoaded;
}

/**
 * 0 unless the section holds every term. A heading counts most, then the terms side by side, then
 * how often they come. A lesson goes before the manual.
 * @param {Section} section
 * @param {string[]} terms in lower case
 */
function score(section, terms) {
    const heading = section.heading.toLowerCase();
    const words = section.words.toLowerCase();
    let sum = terms.length > 1 && `${heading} ${words}`.includes(terms.join(" ")) ? 5 : 0;
    for (const term of terms) {
        const worth = (heading.includes(term) ? 10 : 0) + Math.log2(words.split(term).length);
        if (worth === 0) {
            return 0;
        }
        sum += worth;
    }
    return section.isLesson ? 1.5 * sum : sum;
}

/**
 * The words round the first term, with each term marked.
 * @param {string} words
 * @param {string[]} terms
 */
function excerpt(words, terms) {
    const escaped = terms.map((term) => term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    const anyTerm = new RegExp(`(${escaped.join("|")})`, "i");
    const start = words.lastIndexOf(" ", words.search(anyTerm) - EXCERPT_LETTERS / 4) + 1;
    const paragraph = document.createElement("p");
    const end = words.indexOf(" ", start + EXCERPT_LETTERS);
    const shown = end < 0 ? words.slice(start) : `${words.slice(start, end)} …`;
    shown.split(anyTerm).forEach((piece, index) => {
        const element = document.createElement(index % 2 === 1 ? "mark" : "span");
        element.textContent = piece;
        paragraph.append(element);
    });
    return paragraph;
}

/**
 * @param {Section} section
 * @param {string[]} terms
 */
function resultFor(section, terms) {
    const heading = document.createElement("b");
    heading.textContent = section.heading;
    const page = document.createElement("small");
    page.textContent = section.page;
    const link = document.createElement("a");
    link.href = TOP + section.address;
    link.append(heading, page, excerpt(section.words, terms));
    link.addEventListener("click", () => part("#found").hidden = true);
    const item = document.createElement("li");
    item.append(link);
    return item;
}

async function search() {
    await loadIndex();
    const terms = searchBox.value.toLowerCase().split(/\s+/).filter((term) => term !== "");
    const found = SEARCH_INDEX.map((section) => ({section, score: score(section, terms)}))
                      .filter((each) => each.score > 0)
                      .sort((a, b) => b.score - a.score);
    const shown = found.slice(0, MOST_RESULTS);
    part("#found ol").replaceChildren(...shown.map((each) => resultFor(each.section, terms)));
    part("#found [role=status]").textContent = found.length === 0
                                                   ? "No section has all of these words."
                                                   : `Sections found: ${found.length}`;
    part("#found").hidden = terms.length === 0;
}

/** @param {KeyboardEvent} event in the box or its results */
function moveByKey(event) {
    const stops = [searchBox, ...part("#found").querySelectorAll("a")];
    const here = stops.findIndex((stop) => stop === event.target);
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
        event.preventDefault();
        stops[here + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
    } else if (event.key === "Enter" && here === 0) {
        stops[1]?.click();
    } else if (event.key === "Escape") {
        searchBox.value = "";
        searchBox.focus();
        part("#found").hidden = true;
    }
}

searchBox.addEventListener("input", search);
searchBox.addEventListener("focus", search);
part("[role=search]").addEventListener("keydown", moveByKey);
addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== searchBox) {
        event.preventDefault();
        searchBox.focus();
    }
});
addEventListener("click", (event) => {
    if (!event.composedPath().includes(part("[role=search]"))) {
        part("#found").hidden = true;
    }
});
