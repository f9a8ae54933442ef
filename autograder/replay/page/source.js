// The student's file, with the current statement and what the chosen sight says about its lines.
"use strict";

class SourceView {
    /** @param {(line: number) => void} pick */
    constructor(pick) {
        this.box = byId("source");
        this.pick = pick;
        this.text = RECORDING.source.trimEnd().split("\n");
        /** @type {HTMLElement[]} */
        this.lines = [];
    }

    /**
     * @param {Scene} scene
     * @param {Sight|null} sight
     */
    draw(scene, sight) {
        const running = new Set(upTo(scene.length).flatMap(step => {
            const [first, last] = scene.linesAt(step) ?? [1, 0];
            return upTo(last - first + 1).map(i => first + i);
        }));
        this.lines = this.text.map((text, i) => {
            const line = i + 1, runs = running.has(line);
            const [, statement, comment] = /^(.*?)(\/\/[^"]*)?$/s.exec(text) ?? [];
            const letters = (sight?.badges ?? []).filter(([at]) => at === line);
            return html(
                "div", {
                    class: classes({line: true, runs}),
                    "data-line": line,
                    click: runs ? () => this.pick(line) : null
                },
                html(
                    runs ? "button" : "span",
                    {class: "number", title: runs ? `Go to the next run of line ${line}` : null},
                    line),
                html(
                    "span", {class: "text"}, statement,
                    comment && html("span", {class: "comment"}, comment)),
                html(
                    "span", {class: "badges"}, letters.map(([, letter]) => badge(letter)),
                    scene.lineNotes.get(line)));
        });
        const top = this.box.scrollTop;
        fill(this.box, this.lines);
        this.box.scrollTop = top;
        if (sight?.missingAfter) {
            this.lines[sight.missingAfter - 1]?.after(
                html("div", {class: "missing"}, "a barrier is missing here: __syncthreads();"));
        }
    }

    /** @param {[number, number]|null} range */
    point(range) {
        const [first, last] = range ?? [0, 0];
        this.lines.forEach(
            (line, i) => line.classList.toggle("current", i + 1 >= first && i < last));
        reveal(this.box, this.lines[first - 1]);
        // On a narrow screen the source scrolls out of sight, and this copy stays.
        fill(byId("statement"), range && `${first}  ${this.text[first - 1]?.trim()}`);
    }
}
