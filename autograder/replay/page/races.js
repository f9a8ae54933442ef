// The two accesses of a race, and the place between them where a barrier belongs.
"use strict";

/** @typedef {{number: number, statement: Statement, depth: number, round: number}} Enclosure */

/**
 * The statements that a thread is inside at a step, outermost first: loops, branches and calls, and
 * then the step's own. Each loop has the round that it is in. `passed` is all that it has begun.
 * @param {Launch} launch
 * @param {CellAccess} access
 */
function whereabouts(launch, access) {
    /** @type {Enclosure[]} */
    const path = [];
    const passed = new Set();
    let isExact = true;
    for (const each of launch.stepsOfWarp(access.block, Math.floor(access.thread / WARP_SIZE))) {
        const {lanes, depth, statement: number, continues, followsGap} = launch.steps[each];
        const statement = launch.statementAt(each);
        isExact &&= each > access.step || !followsGap;
        if (each > access.step || !(lanes >>> access.thread % WARP_SIZE & 1)) {
            continue;
        }
        /** @param {Enclosure} outer */
        const encloses = outer => outer.depth < depth ||
            (outer.depth === depth &&
             (outer.number === number ||
              (["loop", "branch"].includes(outer.statement.kind) && outer.number < number &&
               statement.lastLine <= outer.statement.lastLine)));
        while (path.length && !encloses(path[path.length - 1])) {
            path.pop();
        }
        const inner = path[path.length - 1];
        if (inner?.number === number && inner.depth === depth) {
            inner.round += continues ? 0 : 1;
        } else {
            path.push({number, statement, depth, round: 0});
        }
        passed.add(number);
    }
    return {access, path, passed, isExact};
}

/**
 * Orders two accesses of one block as the source does, and finds the outermost statement that holds
 * only the first. A barrier after that is inside nothing that the two threads do not share.
 * @param {Launch} launch
 * @param {CellAccess[]} accesses
 * @returns {{ordered: CellAccess[], remedy: "barrier"|"statement"|"branches"|"unknown", after?:
 *     number, loop?: number}}
 */
function placeOfBarrier(launch, accesses) {
    const [a, b] = accesses.map(access => whereabouts(launch, access));
    const at = a.path.findIndex(
        (each, i) => each.number !== b.path[i]?.number || each.round !== b.path[i].round);
    if (!a.isExact || !b.isExact) {
        return {ordered: accesses, remedy: "unknown"};
    }
    if (at < 0 || !b.path[at]) {
        const isOneStatement = a.path.length === b.path.length;
        return {ordered: accesses, remedy: isOneStatement ? "statement" : "unknown"};
    }
    const isLoop = a.path[at].number === b.path[at].number;
    const isInOrder =
        isLoop ? a.path[at].round < b.path[at].round : a.path[at].number < b.path[at].number;
    const [first, second] = isInOrder ? [a, b] : [b, a], ordered = [first.access, second.access];
    const parent = first.path[isLoop ? at : at - 1], holder = first.path[isLoop ? at + 1 : at];
    if (!holder) {
        return {ordered, remedy: "unknown"};
    }
    if (!isLoop && parent?.statement.kind === "branch" && !second.passed.has(holder.number)) {
        return {ordered, remedy: "branches"};
    }
    return {
        ordered,
        remedy: "barrier",
        after: holder.statement.lastLine,
        loop: isLoop ? parent.statement.line : 0
    };
}

/**
 * The recorded access that the simulator means: that thread's latest of the kind, at the line.
 * @param {Launch} launch
 * @param {CellAccess[]} accesses
 * @param {Rival} rival
 * @param {number} latestStep
 */
function accessOfRival(launch, accesses, rival, latestStep) {
    const own = accesses.filter(
        each => each.block === rival.block && each.thread === rival.thread &&
            (each.kind !== "read") === rival.writes && each.step <= latestStep);
    return own
        .filter(
            each => each.line <= rival.line && rival.line <= launch.statementAt(each.step).lastLine)
        .pop();
}

/**
 * @param {ReturnType<typeof placeOfBarrier>} place
 * @param {string} cell Its name.
 * @returns {Content}
 */
function remedyFor({ordered: [first, second], remedy, after, loop}, cell) {
    const barrier = code("__syncthreads()");
    if (first.block !== second.block) {
        return [
            "The threads are in different blocks, and blocks run in any order. No barrier can help, since ",
            barrier, " joins only one block. Give each block its own cells, use an atomic such as ",
            code("atomicAdd"), ", or do the second access in a later kernel."
        ];
    }
    if (remedy === "barrier") {
        return [
            strong("A barrier is missing after line ", after, "."),
            loop ? ` A is in one round of the loop at line ${loop}, and B is in a later round.` :
                   "",
            " With ", barrier, " there, every thread of the block finishes A before any begins B. ",
            "All the block's threads must reach it."
        ];
    }
    if (remedy === "statement") {
        return first.kind !== "read" && second.kind !== "read" ?
            [
                "Both threads write it in the same statement, so no barrier can come between. ",
                "Give each thread its own cell, or use an atomic such as ", code("atomicAdd"), "."
            ] :
            [
                "Both accesses are in the same statement. If every thread updates ", code(cell),
                ", use an atomic such as ", code("atomicAdd"),
                ". Otherwise split the statement: read into a variable, call ", barrier,
                ", and then write."
            ];
    }
    return remedy === "branches" ?
        [
            "The accesses are in different branches of one ", code("if"), ". End the ", code("if"),
            " after the first, call ", barrier, ", and make the second access after that."
        ] :
        ["A ", barrier, " must come between them, at a place that all the block's threads reach."];
}

/**
 * @param {CellAccess[]} accesses
 * @returns {string}
 */
function harmOf([first, second]) {
    if (first.kind !== "read" && second.kind !== "read") {
        return "Either may come last, so either value may be lost.";
    }
    const [read, write] = first.kind === "read" ? [first, second] : [second, first];
    const outcome = read.step === write.step ?
        "" :
        read.value === null ?
        " In this run the read came first, and got junk, since the cell had not been written." :
        read.step < write.step ? " In this run the read came first, and got the old value." :
                                 " In this run the write came first, but on a GPU it need not.";
    return `Nothing makes one thread wait for the other, so the read may get the value from before or after the write.${
        outcome}`;
}

/**
 * Null unless both accesses were recorded.
 * @param {KernelScene} scene
 * @param {FindingRecord} finding
 * @returns {Sight|null}
 */
function raceSight(scene, {race, step}) {
    if (!race) {
        return null;
    }
    const {launch} = scene, array = launch.memory[race.array], cell = array.cellAt(race.offset);
    const latestStep = step !== undefined && step >= 0 ? step : Infinity;
    const [a, b] = race.rivals.map(
        rival => accessOfRival(launch, array.accesses.get(cell) ?? [], rival, latestStep));
    if (!a || !b) {
        return null;
    }
    /** @type {ReturnType<typeof placeOfBarrier>} */
    const place =
        a.block === b.block ? placeOfBarrier(launch, [a, b]) : {ordered: [a, b], remedy: "unknown"};
    const isOneWarp = launch.steps[a.step].warp === launch.steps[b.step].warp && a.block === b.block;
const {ordered} = place, name = array.cellName(cell), shown = ordered[1];
    /** @param {CellAccess} access */
    const eventOf = access => launch.steps[access.step].events.filter(isAccess).find(
        event => event.array === race.array && event.kind === access.kind &&
            array.cellAt(event.offsets[lanesIn(event.lanes).indexOf(access.thread % WARP_SIZE)]) ===
                cell);
    return {
        tone: "fault",
        label: `Race on ${array.name}`,
        scene,
        step: shown.step,
        thread: shown.thread,
        event: eventOf(shown),
        flagged: [array, cell],
        missingAfter: place.after,
        badges: ordered.map((access, i) => [access.line, "AB"[i]]),
        explain: player =>
            [paragraph(strong("A race: two threads use ", code(name), " in no fixed order.")),
             html(
                 "ol", {},
                 ordered.map(
                     (access, i) => html(
                         "li", {}, badge("AB"[i]), " ",
                         `${capitalised(launch.threadName(access.block, access.thread))}, in warp ${
                             Math.floor(access.thread / WARP_SIZE)}, `,
                         strong(VERBS[access.kind]), ` it at line ${access.line}. `,
                         link(`Go to step ${access.step + 1}`, () => player.show({
                             scene,
                             step: access.step,
                             thread: access.thread,
                             event: eventOf(access)
                         }))))),
             paragraph(harmOf(ordered), isOneWarp && " The replay shows a warp's lanes moving together, but a GPU does not promise that."), paragraph(remedyFor(place, name))],
    };
}
