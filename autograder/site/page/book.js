// What every page of the book does, apart from searching. It is loaded before the page is drawn, so
// that a dark page never starts white.
"use strict";

const THEME_KEY = "gpu-workbook-theme";
const SYSTEM_IS_DARK = matchMedia("(prefers-color-scheme: dark)");

/** @param {string} selector of an element that frame.html has */
function part(selector) {
    return /** @type {HTMLElement} */ (document.querySelector(selector));
}

// Dark mode --------------------------------------------------------------------------------------

/** The reader's choice, or else the system's. */
function chosenTheme() {
    const usual = SYSTEM_IS_DARK.matches ? "dark" : "light";
    try {
        return localStorage.getItem(THEME_KEY) ?? usual;
    } catch {
        return usual; // some browsers give a file no storage
    }
}

/** @param {string} theme */
function showTheme(theme) {
    document.documentElement.dataset.theme = theme;
    document.querySelector("#theme")?.setAttribute("aria-pressed", String(theme === "dark"));
    for (const replay of document.querySelectorAll("iframe.replay")) {
        replay.setAttribute("src", `${replay.getAttribute("src")?.split("#")[0]}#${theme}`);
    }
}

function switchTheme() {
    const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
    showTheme(theme);
    try {
        localStorage.setItem(THEME_KEY, theme);
    } catch {
        // Without storage, the choice lasts for this page.
    }
}

// Code -------------------------------------------------------------------------------------------

function highlightCode() {
    const languages = Prism.languages;
    languages.cuda = languages.extend("cpp", {});
    languages.insertBefore("cuda", "keyword", {
        qualifier: {
            pattern:
                /\b__(?:global|device|host|shared|constant|managed|restrict|launch_bounds)__\b/,
            alias: "keyword",
        },
        builtin: /\b(?:threadIdx|blockIdx|blockDim|gridDim|warpSize)\b|<<<|>>>/,
    });
    // A page that shows a whole file names its language by the file's suffix.
    const {cuda, c, bash} = languages;
    Object.assign(languages, {cu: cuda, cuh: cuda, h: c, sh: bash});
    Prism.highlightAll();
}

/** @param {HTMLPreElement} block */
function addCopyButton(block) {
    const code = block.textContent ?? "";
    const button = document.createElement("button");
    button.className = "copy";
    button.textContent = "Copy";
    button.addEventListener("click", async () => {
        button.textContent = await navigator.clipboard.writeText(code.trimEnd())
                                 .then(() => "Copied", () => "Failed");
    });
    button.addEventListener("blur", () => button.textContent = "Copy");
    const holder = document.createElement("div");
    holder.className = "code";
    block.replaceWith(holder);
    holder.append(block, button);
}

// The contents -----------------------------------------------------------------------------------

/** @param {boolean} isOpen whether a narrow screen shows the contents in place of the text */
function showContents(isOpen) {
    part("#menu").setAttribute("aria-expanded", String(isOpen));
    document.body.classList.toggle("contents-open", isOpen);
}

function markCurrentSection() {
    const links = [...document.querySelectorAll(".sections a")];
    const passed = links.filter((link) => {
        const heading = document.getElementById(link.getAttribute("href")?.slice(1) ?? "");
        return heading !== null && heading.getBoundingClientRect().top < innerHeight / 4;
    });
    links.forEach((link) => link.classList.toggle("here", link === passed[passed.length - 1]));
}

// Printing ---------------------------------------------------------------------------------------

function openAnswersForPrint() {
    const folded = document.querySelectorAll("main details:not([open])");
    folded.forEach((answer) => answer.setAttribute("open", ""));
    addEventListener("afterprint", () => folded.forEach((answer) => answer.removeAttribute("open")),
                     {once: true});
}

showTheme(chosenTheme());
SYSTEM_IS_DARK.addEventListener("change", () => showTheme(chosenTheme()));
addEventListener("beforeprint", openAnswersForPrint);
addEventListener("DOMContentLoaded", () => {
    showTheme(chosenTheme()); // again, now that the button and the replays exist
    highlightCode();
    if (navigator.clipboard) { // which a page that is served without https lacks
        document.querySelectorAll("pre").forEach(addCopyButton);
    }
    part("#theme").addEventListener("click", switchTheme);
    part("#menu").addEventListener(
        "click", () => showContents(!document.body.classList.contains("contents-open")));
    for (const link of document.querySelectorAll(".sections a")) {
        link.addEventListener("click", () => showContents(false));
    }
    addEventListener("keydown", (event) => event.key === "Escape" && showContents(false));
    addEventListener("scroll", markCurrentSection, {passive: true});
    const current = document.querySelector("#contents [aria-current]");
    if (current instanceof HTMLElement) {
        part("#contents").scrollTop = current.offsetTop - innerHeight / 3;
    }
});
