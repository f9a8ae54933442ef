// The arrays: what each cell held at each step, and which results are wrong.
"use strict";

const SECTOR_BYTES = 32;

class RecordedMemory {
    /** @param {ArrayRecord} record */
    constructor(record) {
        this.record = record;
        this.name = record.name ?? record.outerName ?? "memory";
        this.isShared = record.space === "shared";
        this.cellBytes = record.cellBytes || 4;
        this.count = Math.floor(record.bytes / this.cellBytes);
        this.columns = record.columns < this.count && record.columns > 1 ? record.columns : 0;
        this.rows = new Map(record.rows.map(row => [row.first / 32, row]));
        /** @type {Map<number, CellAccess[]>} By cell, in the order of the steps. */
        this.accesses = new Map();
        /** @type {Map<number, [number, CellAccess][]>} The same by step, each with its cell. */
        this.steps = new Map();
        /** @type {Map<number, string>} What the tests expected, where the result is wrong. */
        this.expected = new Map();
        this.isExpanded = false;
    }

    /**
     * @param {number} cell
     * @param {CellAccess} access
     */
    note(cell, access) {
        addTo(this.accesses, cell, access);
        addTo(this.steps, access.step, [cell, access]);
    }

    /** @param {number} offset In bytes. */
    cellAt(offset) {
        return Math.floor(offset / this.cellBytes);
    }

    /**
     * As the source would write it: a shared array has rows, and a pointer has none.
     * @param {number} cell
     */
    indexText(cell) {
        return this.isShared && this.columns && cell >= 0 ?
            `[${Math.floor(cell / this.columns)}][${cell % this.columns}]` :
            `[${cell}]`;
    }

    /** @param {number} cell */
    cellName(cell) {
        return this.isShared && this.count === 1 && cell === 0 ? this.name :
                                                                 this.name + this.indexText(cell);
    }

    /**
     * Each block has its own copy of a shared array.
     * @param {number} cell
     * @param {number} block
     */
    accessesTo(cell, block) {
        return (this.accesses.get(cell) ?? [])
            .filter(each => !this.isShared || each.block === block);
    }

    /**
     * The last to write the cell, also in a block whose steps were not recorded.
     * @param {number} cell
     */
    lastWriter(cell) {
        const row = this.rows.get(cell >> 5), thread = row?.threads?.[cell & 31] ?? -1;
        return thread < 0 ? null : {thread, line: row?.lines?.[cell & 31] ?? 0};
    }

    /**
     * @param {number} cell
     * @param {Scene} scene
     * @param {number} step
     * @returns {string|null|undefined} null if it is unset, and undefined if it was not recorded.
     */
    valueAt(cell, scene, step) {
        const row = this.rows.get(cell >> 5), digits = 2 * this.cellBytes;
        /** @param {string|undefined} values */
        const pick = values => values?.slice((cell & 31) * digits, ((cell & 31) + 1) * digits);
        const writer = this.lastWriter(cell);
        if (writer && step === scene.length - 1) {
            return pick(row?.after);
        }
        const latest =
            this.accessesTo(cell, scene.blockAt(step)).filter(each => each.step <= step).pop();
        if (latest) {
            return latest.value;
        }
        if (writer && scene.threadOf(writer.thread)[0] < scene.blockAt(step)) {
            return pick(row?.after);  // an earlier block, whose steps were not recorded, wrote it
        }
        const isUnset = this.isShared || (row && row.unset >>> (cell & 31) & 1);
        return isUnset ? null : pick(row?.before);
    }

    /** @param {string|null|undefined} value */
    text(value) {
        return value === null ? "·" : value ? shortText(value, this.record.type) : "?";
    }
}

/**
 * Marks the wrong numbers in the last scene that has their array, and offers the first as a sight.
 * @param {Scene[]} scenes
 * @param {boolean} hasFindings If not, any other failure of the tests is offered.
 * @returns {Sight[]}
 */
function wrongResults(scenes, hasFindings) {
    /** @type {WrongRecord|undefined} */
    const wrong = recordsOf("wrong")[0];
    /** @param {Scene} scene */
    const arrayIn = scene => scene.memory.find(array => array.record.outerName === wrong?.name);
    const scene = scenes.filter(arrayIn).pop(), array = scene && arrayIn(scene);
    const said = RECORDING.verdict?.split("\n").map(line => paragraph(line));
    if (!wrong || !scene || !array) {
        /** @type {Sight["badges"]} */
        const badges = [[RECORDING.blamedLine, "!"]];
        return said && !hasFindings ?
            [{tone: "fault", label: "The tests fail", badges, explain: () => said}] :
            [];
    }
    wrong.numbers.forEach(number => array.expected.set(number.cell, number.expected));
    const [{cell, got, expected}] = wrong.numbers;
    const isUnset = array.valueAt(cell, scene, scene.length - 1) === null;
    return [{
        tone: "fault",
        label: `Wrong result in ${array.name}`,
        scene,
        step: scene.length - 1,
        cell: [array, cell],
        badges: [[array.lastWriter(cell)?.line ?? 0, "✗"]],
        explain: () =>
            [paragraph(
                 strong(
                     code(array.cellName(cell)), isUnset ? " is never written" : ` is ${got}`,
                     `, but it should be ${expected}.`),
                 ` ${plural(wrong.count, "number")} of ${array.count} ${
                     wrong.count === 1 ? "is" : "are"} wrong, ` +
                     "and marked ✗ under Memory."),
             paragraph(
                 isUnset ?
                     "Step through from the start, and see which cells the threads write instead." :
                     "Under the array, follow the link to the thread that wrote it. Then step backwards, " +
                         "and see where its value came from.")],
    }];
}
