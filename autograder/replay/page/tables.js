// The table that shows an array at one step, and the story of the cell that is chosen in it.
"use strict";

/**
 * Which of `count` rows or columns to draw: all if they are few, and otherwise those wanted, with
 * neighbours up to `least`. -1 stands for those that are left out.
 * @param {number} count
 * @param {number[]} wanted
 * @param {number} least
 * @param {number} most
 */
function windowOver(count, wanted, least, most) {
    const shown = new Set(count <= least + 2 ? upTo(count) : [...new Set(wanted)].slice(0, most));
    const start = Math.max(0, Math.min(Math.min(count, ...shown) % count - 1, count - least));
    for (let i = start; shown.size < least && i < count; i++) {
        shown.add(i);
    }
    const sorted = [...shown].sort((a, b) => a - b);
    const list =
        sorted.flatMap((each, i) => each > (sorted[i - 1] ?? -1) + 1 ? [-1, each] : [each]);
    return sorted[sorted.length - 1] < count - 1 ? [...list, -1] : list;
}

/** @param {RecordedMemory} array */
function describeArray(array) {
    const {space, type, outerName} = array.record;
    const noun = type === "f" ? (array.cellBytes === 4 ? "float" : "double") :
        type                  ? "integer" :
                                "cell";
    const rows = array.columns ? `${Math.floor(array.count / array.columns)} × ` : "";
    return [
        space === "host" ? "" : `${space} memory`,
        `${rows}${plural(array.columns || array.count, noun)} of ${
            plural(array.cellBytes, "byte")}`,
        outerName && outerName !== array.name ? `the host calls it ${outerName}` : "",
    ].filter(Boolean)
        .join(", ");
}

// One array at one step.
class ArrayTable {
    /**
     * @param {RecordedMemory} array
     * @param {Player} player
     */
    constructor(array, player) {
        this.array = array;
        this.player = player;
        /** @type {Map<number, string[]>} */
        this.kinds = new Map();
        for (const [cell, access] of array.steps.get(player.step) ?? []) {
            addTo(this.kinds, cell, access.kind);
        }
        this.selected = player.cell?.[0] === array ? player.cell[1] : -1;
        this.flagged = player.sight?.flagged?.[0] === array ? player.sight.flagged[1] : -1;
        // The widths are the same at every step, so that cells keep their places.
        const sample = [...array.accesses.values()].slice(0, 300).flatMap(list => list.slice(-2));
        this.cellPixels =
            7 * Math.max(3, ...sample.map(access => array.text(access.value).length)) + 12;
        const room = (byId("right").clientWidth - 60) / (this.cellPixels + 1);
        this.columns =
            array.columns || Math.min([32, 16, 8].find(count => count <= room) ?? 4, array.count);
    }

    // Those of this step or, so that the table stays still, of the latest step that had any.
    cellsOfInterest() {
        const steps = [...this.array.steps.keys()].sort((a, b) => a - b);
        const latest = steps.filter(step => step <= this.player.step).pop() ?? steps[0];
        const touched = (this.array.steps.get(latest) ?? []).map(([cell]) => cell);
        const isEnd = this.player.step === this.player.scene.length - 1;
        return [this.selected, this.flagged, ...(isEnd ? [] : touched)].filter(
            cell => cell >= 0 && cell < this.array.count);
    }

    /** @param {number} cell */
    drawCell(cell) {
        const {array, player} = this;
        if (cell >= array.count) {
            return html("td", {});
        }
        const kinds = this.kinds.get(cell) ?? [];
        const read = kinds.some(kind => kind !== "write"),
              write = kinds.some(kind => kind !== "read");
        const text = array.text(array.valueAt(cell, player.scene, player.step));
        const wrong = array.expected.has(cell) &&
            (player.step === player.scene.length - 1 || this.isPastLastWrite(cell));
        const sector = array.record.space === "global" &&
            (array.record.alignment + cell * array.cellBytes) % SECTOR_BYTES === 0;
        const state = classes({read, written: write, wrong});
        return html(
            "td", {
                class: classes(
                    {cell: true, read, write, wrong, sector, flagged: cell === this.flagged}),
                id: `cell-${player.scene.memory.indexOf(array)}-${cell}`,
                title: `${array.cellName(cell)} ${state}`.trim(),
                "aria-selected": cell === this.selected,
                click: () => player.show({cell: [array, cell]}),
            },
            text);
    }

    /** @param {number} cell */
    isPastLastWrite(cell) {
        const last = this.array.accessesTo(cell, 0).filter(each => each.kind !== "read").pop();
        return last !== undefined && last.step <= this.player.step;
    }

    /** @param {KeyboardEvent} event */
    moveSelection(event) {
        /** @type {Record<string, number>} */
        const moves = {
            ArrowLeft: -1,
            ArrowRight: 1,
            ArrowUp: -this.columns,
            ArrowDown: this.columns,
            Enter: 0
        };
        if (event.key in moves) {
            const cell = this.selected < 0 ? this.cellsOfInterest()[0] ?? 0 :
                                             this.selected + moves[event.key];
            this.player.show(
                {cell: [this.array, Math.max(0, Math.min(cell, this.array.count - 1))]});
            event.preventDefault();
            event.stopPropagation();
        }
    }

    draw() {
        const {array, columns} = this, cells = this.cellsOfInterest();
        const rowCount = Math.ceil(array.count / columns),
              number = this.player.scene.memory.indexOf(array);
        const rows = windowOver(
            rowCount, cells.map(cell => Math.floor(cell / columns)),
            array.isExpanded ? Math.ceil(4096 / Math.min(columns, 128)) : 8, 36);
        const across =
            windowOver(columns, cells.map(cell => cell % columns), array.isExpanded ? 128 : 34, 66);
        const isCut = rows.includes(-1) || across.includes(-1);
        /** @param {number} row */
        const drawRow = row => html(
            "tr", {class: classes({gap: row < 0})},
            html(
                "th", {scope: "row"},
                row < 0           ? "⋮" :
                    array.columns ? `row ${row}` :
                                    `[${row * columns}]`),
            row >= 0 &&
                across.map(
                    column =>
                        column < 0 ? html("td", {}, "…") : this.drawCell(row * columns + column)));
        const toggle = link(array.isExpanded ? "show less" : "show more", () => {
            array.isExpanded = !array.isExpanded;
            this.player.show({});
        });
        return html(
            "div", {class: "array", "data-name": array.name},
            html(
                "h3", {}, code(array.name), " ",
                html(
                    "small", {}, describeArray(array),
                    array.isShared &&
                        `, block ${this.player.scene.blockAt(this.player.step)}'s own copy`,
                    " ",
                    (isCut || array.isExpanded) && withAttributes(toggle, {id: `more-${number}`}))),
            html(
                "div", {class: "scroller", id: `scroller-${number}`},
                html(
                    "table", {
                        role: "grid",
                        tabindex: 0,
                        id: `array-${number}`,
                        "aria-label": array.name,
                        style: `--cell: ${this.cellPixels}px`,
                        "aria-activedescendant":
                            this.selected < 0 ? null : `cell-${number}-${this.selected}`,
                        keydown: event => this.moveSelection(event)
                    },
                    array.count > 1 &&
                        html(
                            "thead", {},
                            html(
                                "tr", {}, html("th", {}),
                                across.map(
                                    column => html(
                                        "th", {},
                                        column < 0 ? "" :
                                                     `${array.columns ? "" : "+"}${column}`)))),
                    html("tbody", {}, rows.map(drawRow)))),
            this.selected >= 0 && inspector(array, this.selected, this.player));
    }
}

const VERBS = {
    read: "reads",
    write: "writes",
    atomic: "atomically updates"
};

/**
 * @param {RecordedMemory} array
 * @param {number} cell
 * @param {Player} player
 */
function whoWrote(array, cell, player) {
    const {scene} = player, writer = array.lastWriter(cell);
    const writes =
        array.accessesTo(cell, scene.blockAt(player.step)).filter(each => each.kind !== "read");
    /** @param {CellAccess} access */
    const named = access => link(
        `${scene.threadName(access.block, access.thread)}, at line ${access.line}`,
        () => player.show({step: access.step, thread: access.thread}));
    if (writer && player.step === scene.length - 1) {
        const [block, thread] = scene.threadOf(writer.thread);
        const shown = writes.filter(each => each.block === block && each.thread === thread).pop();
        return [
            "It was last written by ",
            shown ? named(shown) :
                    `${scene.threadName(block, thread)}, at line ${
                        writer.line}, in a step that was not recorded`,
            "."
        ];
    }
    const past = writes.filter(each => each.step <= player.step).pop();
    if (past || writes.length) {
        return past ? ["It was written by ", named(past), "."] :
                      ["It will be written later, by ", named(writes[0]), "."];
    }
    if (writer) {
        return `It is written by ${scene.threadName(...scene.threadOf(writer.thread))}, at line ${
                   writer.line}, ` +
            "in a step that was not recorded.";
    }
    return array.rows.has(cell >> 5) ? "No thread writes it here." : "No recorded step writes it.";
}

/**
 * @param {RecordedMemory} array
 * @param {number} cell
 * @param {Player} player
 */
function inspector(array, cell, player) {
    const MOST_LISTED = 80;
    const {scene} = player, value = array.valueAt(cell, scene, player.step);
    const accesses = array.accessesTo(cell, scene.blockAt(player.step));
    return html(
        "div", {class: "inspector", "aria-live": "polite"},
        paragraph(
            strong(
                code(array.cellName(cell)),
                value ? ` is ${fullText(value, array.record.type)}.` :
                    value === null ? " has not been written yet." :
                                     " was not recorded."),
            " ", whoWrote(array, cell, player),
            array.expected.has(cell) &&
                strong(` At the end it should be ${array.expected.get(cell)}.`)),
        html(
            "ul", {},
            accesses.slice(0, MOST_LISTED)
                .map(
                    (access, i) => html(
                        "li", {},
                        withAttributes(
                            link(
                                `step ${access.step + 1}`,
                                () => player.show({step: access.step, thread: access.thread})),
                            {id: `access-${i}`}),
                        `: ${scene.threadName(access.block, access.thread)} ${
                            VERBS[access.kind]} it at line ${access.line}`,
                        access.value === null ? ", before it is set" :
                                                access.value && ` (${array.text(access.value)})`)),
            accesses.length > MOST_LISTED &&
                html("li", {}, `and ${accesses.length - MOST_LISTED} more`)));
}

/** @param {Player} player */
function drawMemory(player) {
    /** @param {RecordedMemory} array Shared arrays come first, and then those that are written. */
    const rank = array => array.isShared ? 0 : array.record.rows.some(row => row.after) ? 1 : 2;
    const arrays = player.scene.memory.filter(
        array => array.count && (array.record.isTouched || array.expected.size));
    return arrays.sort((a, b) => rank(a) - rank(b))
        .map(array => new ArrayTable(array, player).draw());
}
