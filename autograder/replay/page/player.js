// The controls, and the state that they change: the scene, the step, and what is selected.
"use strict";

const MILLISECONDS_A_STEP = 700;
const SIGHT_SIGNS = {
    fault: "✗ ",
    slow: "△ ",
    plain: ""
};

function followTheme() {
    const system = matchMedia("(prefers-color-scheme: dark)");
    const apply = () => document.documentElement.classList.toggle(
        "dark",
        location.hash.endsWith("dark") || (system.matches && !location.hash.endsWith("light")));
    system.addEventListener("change", apply);
    addEventListener("hashchange", apply);
    apply();
}

/**
 * @param {string} id
 * @param {string[][]} pairs
 */
function fillList(id, pairs) {
    fill(byId(id), pairs.map(([term, meaning]) => [html("dt", {}, term), html("dd", {}, meaning)]));
}

class Player {
    /**
     * @param {Scene[]} scenes
     * @param {Sight[]} sights The page opens at the first.
     * @param {string[][]} words Each term of the page, and what it means.
     * @param {string[]} remarks What the recording leaves out.
     */
    constructor(scenes, sights, words, remarks) {
        this.scenes = scenes;
        this.sights = sights;
        this.scene = scenes[0];
        this.step = 0;
        this.thread = -1;
        /** @type {Sight|null} */
        this.sight = null;
        /** @type {WarpEvent|null} */
        this.event = null;
        /** @type {[RecordedMemory, number]|null} */
        this.cell = null;
        this.timer = 0;
        this.source = new SourceView(line => this.goToLine(line));
        this.slider = /** @type {HTMLInputElement} */ (html("input", {
            id: "slider",
            type: "range",
            min: 0,
            "aria-label": "Step",
            input: () => this.show({step: Number(this.slider.value)}),
        }));
        followTheme();
        this.drawHeader(words, remarks);
        this.drawControls();
        this.choose(sights[0]);
        addEventListener("keydown", event => this.onKey(event));
        addEventListener("resize", () => this.show({}));
    }

    /**
     * @param {string[][]} words
     * @param {string[]} remarks
     */
    drawHeader(words, remarks) {
        document.title = `Replay of ${RECORDING.title}`;
        fill(byId("title"), [document.title, " ", html("small", {}, RECORDING.label)]);
        fill(
            byId("source-heading"),
            ["Source ", html("small", {}, "Click a line to go to its next run.")]);
        fill(byId("scene"), this.scenes.map(scene => html("option", {}, scene.label)))
            .addEventListener("change", event => this.show({
                scene: this.scenes[/** @type {HTMLSelectElement} */ (event.target).selectedIndex],
                step: 0
            }));
        fill(byId("sights"), [
            strong("Look at:"),
            this.sights.map(
                sight => html(
                    "button", {class: sight.tone, click: () => this.choose(sight)},
                    SIGHT_SIGNS[sight.tone], sight.label))
        ]);
        byId("help-button").addEventListener("click", () => this.toggleHelp());
        fillList("words", words);
        fillList("keys", [
            ["← →", `back or forward by one ${this.scene.moves[0].name}`],
            ...this.scene.moves.slice(1).map(
                ({name, key}) => [`${key}, Shift+${key}`, `to the next or the previous ${name}`]),
            ["Home, End", "to the start, or to the results"],
            ["p", "play or pause"],
            ["n, Shift+n", "the next or the previous thing to look at"],
            ["Tab", "to an array, where the arrow keys choose a cell"],
            ["Esc", "forget the chosen cell and thread"],
            ["?", "show or hide this help"],
        ]);
        fill(byId("footer"), [
            remarks.map(remark => paragraph(remark)),
            RECORDING.printed.trim() &&
                html(
                    "details", {}, html("summary", {}, "What it printed"),
                    html("pre", {}, RECORDING.printed))
        ]);
    }

    drawControls() {
        /**
         * @param {string} id
         * @param {string} label
         * @param {string} text
         * @param {() => void} click
         */
        const control = (id, label, text, click) =>
            html("button", {id, "aria-label": label, title: label, click}, text);
        fill(byId("controls"), [
            this.scene.moves.map(
                ({name}, i) => html(
                    "span", {class: "move"},
                    control(`previous-${name}`, `Previous ${name}`, "◀", () => this.move(i, -1)),
                    name, control(`next-${name}`, `Next ${name}`, "▶", () => this.move(i, 1)))),
            control("start", "Go to the start", "Start", () => this.show({step: 0})),
            html("button", {id: "play", click: () => this.togglePlaying()}, "Play"),
            control(
                "end", "Go to the end, and see the results", "End",
                () => this.show({step: this.scene.length - 1})),
            this.slider, html("span", {id: "position"})
        ]);
    }

    toggleHelp() {
        byId("help").hidden = !byId("help").hidden;
        byId("help-button").setAttribute("aria-expanded", String(!byId("help").hidden));
    }

    togglePlaying() {
        clearInterval(this.timer);
        this.timer = this.timer ? 0 : setInterval(() => {
            this.move(0, 1);
            if (this.step === this.scene.length - 1) {
                this.togglePlaying();
            }
        }, MILLISECONDS_A_STEP);
        fill(byId("play"), this.timer ? "Pause" : "Play");
    }

    /**
     * @param {number} kind Which of the scene's moves.
     * @param {number} direction 1 or -1.
     */
    move(kind, direction) {
        let step = this.step + direction;
        while (step > 0 && step < this.scene.length - 1 && !this.scene.moves[kind].stopsAt(step)) {
            step += direction;
        }
        this.show({step});
    }

    /** @param {number} line */
    goToLine(line) {
        const later = upTo(this.scene.length).map(i => (this.step + 1 + i) % this.scene.length);
        this.show({
            step: later.find(step => {
                const [first, last] = this.scene.linesAt(step) ?? [1, 0];
                return first <= line && line <= last;
            })
        });
    }

    /** @param {Sight} sight */
    choose(sight) {
        this.sight = sight;
        this.cell = null;
        this.thread = -1;
        fill(byId("sight"), sight.explain(this)).className = sight.tone;
        byId("sights").querySelectorAll("button").forEach(
            (button, i) => button.setAttribute("aria-pressed", String(this.sights[i] === sight)));
        this.source.draw(sight.scene ?? this.scene, sight);
        this.show(sight);
        if (sight.step === undefined && sight.badges) {  // such as a leak, which is in no step
            reveal(this.source.box, this.source.lines[sight.badges[0][0] - 1]);
        }
    }

    /** @param {KeyboardEvent} event */
    onKey(event) {
        const direction = event.shiftKey ? -1 : 1, count = this.sights.length;
        const current = this.sights.findIndex(each => each === this.sight);
        /** @type {Record<string, () => void>} */
        const actions = {
            arrowleft: () => this.move(0, -1),
            arrowright: () => this.move(0, 1),
            home: () => this.show({step: 0}),
            end: () => this.show({step: this.scene.length - 1}),
            p: () => this.togglePlaying(),
            n: () => this.choose(this.sights[(current + direction + count) % count]),
            escape: () => {
                this.cell = null;
                this.show({thread: -1});
            },
            "?": () => this.toggleHelp(),
            ...Object.fromEntries(
                this.scene.moves.map(({key}, i) => [key, () => this.move(i, direction)])),
        };
        const action = actions[event.key.toLowerCase()];
        if (action && !event.ctrlKey && !event.altKey && !event.metaKey &&
            event.target !== byId("scene")) {
            event.preventDefault();
            action();
        }
    }

    /** @param {Place} place What it leaves out stays as it is. */
    show(place) {
        if (place.scene && place.scene !== this.scene) {
            this.scene = place.scene;
            this.cell = null;
            this.source.draw(this.scene, this.sight);
        }
        const {scene} = this, last = scene.length - 1;
        this.step = Math.max(0, Math.min(place.step ?? this.step, last));
        this.thread = place.thread ?? this.thread;
        this.event = place.event ?? this.event;
        this.cell = place.cell ?? this.cell;

        /** @type {HTMLSelectElement} */ (byId("scene")).selectedIndex = this.scenes.indexOf(scene);
        this.slider.max = String(last);
        this.slider.value = String(this.step);
        fill(byId("position"), `step ${this.step + 1} of ${scene.length}`);
        for (const {name} of scene.moves) {
            byId(`previous-${name}`).setAttribute("aria-disabled", String(this.step === 0));
            byId(`next-${name}`).setAttribute("aria-disabled", String(this.step === last));
        }
        const next = this.step === last && this.scenes[this.scenes.indexOf(scene) + 1];
        const onward =
            next && link(`Go on to ${next.label}`, () => this.show({scene: next, step: 0}));
        fill(byId("caption"), [scene.caption(this.step), " ", onward]);
        this.source.point(scene.linesAt(this.step));
        this.drawPanels();
    }

    // The panels are made anew, so their focus and scrolling are carried over by id.
    drawPanels() {
        const boxes = () => [...document.querySelectorAll(".scroller[id]")];
        const scrolled = new Map(boxes().map(box => [box.id, [box.scrollLeft, box.scrollTop]]));
        const focus = document.activeElement?.id ?? "";
        const memory = drawMemory(this);
        fill(byId("step"), this.scene.drawStep(this.step, this));
        byId("step").classList.toggle("last", this.step === this.scene.length - 1);
        fill(byId("overview"), this.scene.drawOverview(this.step, this));
        fill(byId("memory"), memory);
        byId("memory-panel").hidden = memory.length === 0;
        for (const box of boxes()) {
            [box.scrollLeft, box.scrollTop] = scrolled.get(box.id) ?? [0, 0];
            reveal(
                box,
                box.querySelector("[aria-selected=true], th.followed, .current") ??
                    box.querySelector(".flagged, .read, .write"));
        }
        if (focus) {
            document.getElementById(focus)?.focus({preventScroll: true});
        }
    }
}
