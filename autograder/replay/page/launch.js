// One recorded launch, and the questions that the page asks about its steps.
"use strict";

const WARP_SIZE = 32;

/**
 * The numbers of the lanes in a mask.
 * @param {number} mask
 */
function lanesIn(mask) {
    return upTo(WARP_SIZE).filter(lane => mask >>> lane & 1);
}

/**
 * @param {WarpEvent} event
 * @returns {event is AccessEvent}
 */
function isAccess(event) {
    return "array" in event;
}

/**
 * "5" in one dimension, and "(5, 2)" in two.
 * @param {number} number
 * @param {number[]} sizes
 */
function coordinatesOf(number, [x, y, z]) {
    const all = [number % x, Math.floor(number / x) % y, Math.floor(number / x / y)];
    return y * z === 1 ? `${number}` : `(${all.slice(0, z === 1 ? 2 : 3).join(", ")})`;
}

class Launch {
    /** @param {LaunchRecord} record */
    constructor(record) {
        this.record = record;
        this.blockCount = record.grid.reduce((a, b) => a * b);
        this.blockThreads = record.block.reduce((a, b) => a * b);
        this.warpCount = Math.ceil(this.blockThreads / WARP_SIZE);
        const blank =
            {block: 0, warp: -1, statement: 0, depth: 0, lanes: 0, waiting: 0, live: 0, events: []};
        const end = {block: record.steps[record.steps.length - 1]?.block ?? 0, endsLaunch: true};
        /** @type {Step[]} */
        this.steps = [...record.steps, end].map(step => ({...blank, ...step}));
        this.blocks = [...new Set(this.steps.map(step => step.block))];
        this.memory = record.arrays.map(array => new RecordedMemory(array));
        /** @type {Map<string, number[]>} The steps of each warp. */
        this.warpSteps = new Map();
        this.steps.forEach((step, number) => {
            addTo(this.warpSteps, `${step.block} ${step.warp}`, number);
            step.events.filter(isAccess).forEach(event => this.noteAccesses(number, event));
        });
    }

    /**
     * @param {number} step
     * @param {AccessEvent} event
     */
    noteAccesses(step, event) {
        const {block, warp} = this.steps[step], {line} = this.statementAt(step);
        const array = this.memory[event.array], digits = 2 * array.cellBytes;
        lanesIn(event.lanes).forEach((lane, i) => {
            const offset = event.offsets[i], first = array.cellAt(offset);
            const last =
                Math.min(array.cellAt(offset + event.bytes - 1), first + 255, array.count - 1);
            for (let cell = Math.max(first, 0); cell <= last; cell++) {
                const hex =
                    event.values[i].slice((cell - first) * digits, (cell - first + 1) * digits);
                const isWhole = hex.length === digits && offset % array.cellBytes === 0;
                const value = event.kind === "read" && event.unset >>> lane & 1 ? null :
                    isWhole                                                     ? hex :
                                                                                  undefined;
                array.note(
                    cell,
                    {step, kind: event.kind, block, thread: warp * WARP_SIZE + lane, line, value});
            }
        });
    }

    /**
     * @param {number} step
     * @returns {Statement}
     */
    statementAt(step) {
        return this.record.statements[this.steps[step].statement] ??
            {kind: "plain", line: 0, lastLine: 0};
    }

    /**
     * @param {number} block
     * @param {number} warp
     */
    stepsOfWarp(block, warp) {
        return this.warpSteps.get(`${block} ${warp}`) ?? [];
    }

    /**
     * The same warp's next step, or with -1 its previous one.
     * @param {number} step
     * @param {number} direction
     * @returns {number|undefined}
     */
    neighbourOf(step, direction) {
        const steps = this.stepsOfWarp(this.steps[step].block, this.steps[step].warp);
        return steps[steps.indexOf(step) + direction];
    }

    /**
     * The last warp of a block may be short.
     * @param {number} warp
     */
    lanesOfWarp(warp) {
        return upTo(Math.min(WARP_SIZE, this.blockThreads - warp * WARP_SIZE));
    }

    /**
     * The lanes that have not finished, and yet do nothing in this step.
     * @param {number} step
     */
    idleLanes(step) {
        const {lanes, live, warp} = this.steps[step];
        return this.lanesOfWarp(warp).filter(lane => (live & ~lanes) >>> lane & 1);
    }

    /**
     * @param {number} block
     * @param {number} thread
     */
    threadName(block, thread) {
        const name = `thread ${coordinatesOf(thread, this.record.block)}`;
        return this.blockCount > 1 ? `${name} of ${this.blockName(block)}` : name;
    }

    /** @param {number} block */
    blockName(block) {
        return `block ${coordinatesOf(block, this.record.grid)}`;
    }

    /**
     * The latest value of each of a thread's variables, up to and with this step.
     * @param {number} step
     * @param {number} thread
     */
    variablesOf(step, thread) {
        const lane = thread % WARP_SIZE;
        /** @type {Map<string, string>[]} One for each call that it is in. */
        let calls = [];
        for (const each of this.stepsOfWarp(
                 this.steps[step].block, Math.floor(thread / WARP_SIZE))) {
            const {lanes, depth, events} = this.steps[each];
            if (each > step || !(lanes >>> lane & 1)) {
                continue;
            }
            calls = upTo(depth + 1).map(i => calls[i] ?? new Map());
            const {kind, line, lastLine} = this.statementAt(each),
                               here = this.statementAt(step).line;
            const isPastLoop = kind === "loop" && depth === this.steps[step].depth &&
                (here < line || here > lastLine);
            for (const event of isPastLoop ? [] : events) {
                if (event.kind === "variable" && event.lanes >>> lane & 1) {
                    calls[depth].set(
                        event.name,
                        fullText(event.values[lanesIn(event.lanes).indexOf(lane)], event.type));
                }
            }
        }
        return new Map(calls.flatMap(call => [...call]));
    }
}
