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
    for (const each of launch.stepsOfWarp(access.block, warpOf(access))) {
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
 * A barrier may follow any line from `earliest` to `after`. The latter is offered, because it also
 * orders whatever else stands between the accesses.
 * @typedef {object} BarrierPlace
 * @property {CellAccess[]} ordered
 * @property {"barrier"|"atomic"|"statement"|"branches"|"unknown"} remedy
 * @property {number} [earliest]
 * @property {number} [after]
 * @property {number} [loop] The line of the loop, if the accesses are in different rounds of one.
 */

/**
 * Orders two accesses of one block as the source does, and finds the outermost statements that hold
 * only one of them. A barrier between those is inside nothing that the two threads do not share.
 * @param {Launch} launch
 * @param {CellAccess[]} accesses
 * @returns {BarrierPlace}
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
    const next = isLoop ? parent.statement.lastLine : second.path[at].statement.line;
    const earliest = holder.statement.lastLine, loop = isLoop ? parent.statement.line : 0;
    return {ordered, remedy: "barrier", earliest, after: Math.max(earliest, next - 1), loop};
}

/**
 * Whether both threads read the cell and write it back, and so does some other thread in the same
 * statement and round as one of them. Then no barrier helps, wherever the two accesses stand.
 * @param {Launch} launch
 * @param {CellAccess[]} pair
 * @param {CellAccess[]} accesses All that were made to the cell.
 */
function isSharedUpdate(launch, pair, accesses) {
    /** @param {CellAccess} access */
    const updates = ({step, thread}) => ["read", "write"].every(
        kind => accesses.some(
            each => each.step === step && each.thread === thread && each.kind === kind));
    /** @param {CellAccess} access */
    const hasCompany = access => accesses.some(
        each => each.block === access.block && each.thread !== access.thread &&
            launch.steps[each.step].statement === launch.steps[access.step].statement &&
            each.kind === "write" && placeOfBarrier(launch, [each, access]).remedy === "statement");
    return pair.every(updates) && pair.some(hasCompany);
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
 * @param {BarrierPlace} place
 * @param {CellAccess[]} accesses All that were made to the cell.
 * @returns {Content}
 */
function remedyFor({ordered, remedy, after, loop}, accesses) {
    const barrier = code("__syncthreads()"), atomic = ["an atomic such as ", code("atomicAdd")];
    /** @param {CellAccess} access */
    const writesToo = ({step, thread}) =>
        accesses.some(each => each.step === step && each.thread === thread && each.kind !== "read");
    if (ordered[0].block !== ordered[1].block) {
        return [
            "The threads are in different blocks, and blocks run in any order. ",
            "No barrier can help, since ", barrier, " joins only one block. ",
            "Give each block its own cells, use ", atomic,
            ", or do the second access in a later kernel."
        ];
    }
    if (remedy === "atomic") {
        return [
            strong("An update can be lost."), " Each thread reads the cell, and writes a new ",
            "value back. If two read the same old value, only one of their updates is kept. ",
            "Several threads do this in the same statement, so no barrier can come between. Use ",
            atomic, ", or give each thread its own cell."
        ];
    }
    if (remedy === "barrier") {
        return [
            strong("A barrier is missing after line ", after, "."),
            loop ? ` A is in one round of the loop at line ${loop}, and B is in a later round.` :
                   "",
            " With ", barrier, " there, all the block's threads finish the lines above it before ",
            "any goes on, so A always comes before B. Every thread must reach the barrier."
        ];
    }
    if (remedy === "statement" && ordered.every(writesToo)) {
        return [
            "Both threads write it in the same statement, so no barrier can come between. ",
            "Give each thread its own cell, or use ", atomic, "."
        ];
    }
    if (remedy === "statement") {
        return [
            "Both accesses are in the same statement. Split it: read into a variable, call ",
            barrier, ", and then write."
        ];
    }
    if (remedy === "branches") {
        return [
            "The accesses are in different branches of one ", code("if"), ". End the ", code("if"),
            " after the first, call ", barrier, ", and make the second access after that."
        ];
    }
    return [
        "A ", barrier, " must come between them, at a place that all the block's threads reach."
    ];
}

/** @param {CellAccess} access */
const warpOf = access => Math.floor(access.thread / WARP_SIZE);

/** @param {CellAccess[]} accesses */
function whyUnordered([first, second]) {
    if (first.block !== second.block) {
        return "";
    }
    return warpOf(first) === warpOf(second) ?
        "They are in one warp, a group of 32 threads. The replay moves a warp's threads together, but a GPU does not promise that. " :
        "They are in different warps. A warp is a group of 32 threads, and each warp runs at its own pace. ";
}

/** @param {CellAccess[]} accesses */
function harmOf([first, second]) {
    if (first.kind !== "read" && second.kind !== "read") {
        return "Either write may come last, so either value may be lost.";
    }
    const [read, write] = first.kind === "read" ? [first, second] : [second, first];
    const risk = "So the read may get the value from before the write, or from after it.";
    if (read.value === null) {
        return `${
            risk} In this run it came first, and got junk, since nothing had written the cell.`;
    }
    if (read.step === write.step) {
        return risk;
    }
    return `${risk} In this run the ${read.step < write.step ? "read" : "write"} came first.`;
}

/**
 * The simulator reports the first pair that it meets. Often that is within one warp, and gives the
 * right value in this run. This looks for the same two statements racing between two warps, and
 * best with a read that comes too early.
 * @param {Launch} launch
 * @param {RecordedMemory} array
 * @param {number} cell
 * @param {CellAccess[]} reported
 * @returns {[number, CellAccess[]]}
 */
function clearestPair(launch, array, cell, reported) {
    const [a, b] = reported;
    if (launch.record.hasGaps || a.block !== b.block || warpOf(a) !== warpOf(b) ||
        (a.kind === "read") === (b.kind === "read")) {
        return [cell, reported];
    }
    const barriers = launch.stepsOfWarp(a.block, -1);
    const start = barriers.filter(step => step < b.step).pop() ?? -1;
    const end = barriers.find(step => step > b.step) ?? launch.steps.length;
    /**
     * @param {CellAccess[]} accesses
     * @param {CellAccess} model
     */
    const like = (accesses, model) => accesses.filter(
        each => each.block === a.block && each.kind === model.kind && each.step > start &&
            each.step < end &&
            launch.steps[each.step].statement === launch.steps[model.step].statement);
    /** @type {[number, CellAccess[]][]} */
    const pairs = [];
    for (const [candidate, accesses] of array.accesses) {
        const seconds = like(accesses, b);
        for (const first of like(accesses, a)) {
            const second = seconds.find(each => warpOf(each) !== warpOf(first));
            if (second) {
                pairs.push([candidate, [first, second]]);
            }
        }
    }
    return pairs.find(([, pair]) => pair.some(each => each.value === null)) ?? pairs[0] ??
        [cell, reported];
}

/** @typedef {Sight & {place: BarrierPlace}} RaceSight */

/**
 * Null unless both accesses were recorded.
 * @param {KernelScene} scene
 * @param {FindingRecord} finding
 * @returns {RaceSight|null}
 */
function raceSight(scene, {race, message, step = -1}) {
    if (!race) {
        return null;
    }
    const {launch} = scene, array = launch.memory[race.array];
    const accesses = array.accesses.get(array.cellAt(race.offset)) ?? [];
    const [a, b] = race.rivals.map(
        rival => accessOfRival(launch, accesses, rival, step < 0 ? Infinity : step));
    if (!a || !b) {
        return null;
    }
    const [cell, pair] = clearestPair(launch, array, array.cellAt(race.offset), [a, b]);
    /** @type {BarrierPlace} */
    let place = {ordered: pair, remedy: "unknown"};
    if (isSharedUpdate(launch, pair, array.accesses.get(cell) ?? [])) {
        place.remedy = "atomic";
    } else if (a.block === b.block) {
        place = placeOfBarrier(launch, pair);
    }
    const {ordered} = place, name = array.cellName(cell);

    /**
     * @param {CellAccess} access
     * @returns {Place}
     */
    function placeOf({step, thread, kind}) {
        const events = launch.steps[step].events.filter(isAccess);
        /** @param {AccessEvent} each */
        const cellIn = each =>
            array.cellAt(each.offsets[lanesIn(each.lanes).indexOf(thread % WARP_SIZE)]);
        const event = events.find(
            each => each.array === race?.array && each.kind === kind && cellIn(each) === cell);
        return {scene, step, thread, event};
    }

    /**
     * @param {Player} player
     * @param {number} i
     */
    function describe(player, i) {
        const access = ordered[i],
              who = capitalised(launch.threadName(access.block, access.thread));
        const go = link(`Go to step ${access.step + 1}`, () => player.show(placeOf(access)));
        const deed = [strong(VERBS[access.kind]), ` it at line ${access.line}. `];
        return html("li", {}, badge("AB"[i]), ` ${who}, in warp ${warpOf(access)}, `, deed, go);
    }

    /** @param {Player} player */
    function explain(player) {
        return [
            paragraph(strong("A race: two threads use ", code(name), " in no fixed order.")),
            html("ol", {}, describe(player, 0), describe(player, 1)),
            paragraph(whyUnordered(ordered), harmOf(ordered)),
            paragraph(remedyFor(place, array.accesses.get(cell) ?? [])),
            // Atomics may be meant as a lock or a flag, and only the simulator follows those.
            launch.steps.some(each => each.events.some(event => event.kind === "atomic")) &&
                paragraph(html("small", {}, `The simulator's own report: ${message}.`)),
        ];
    }

    return {
        ...placeOf(ordered[1]),
        tone: "fault",
        label: `Race on ${array.name}, line ${ordered[1].line}`,
        flagged: [array, cell],
        missingAfter: place.after,
        badges: ordered.map((access, i) => [access.line, "AB"[i]]),
        place,
        explain,
    };
}

/**
 * Leaves out each race that the remedy of another would mend too.
 * @param {RaceSight[]} races
 */
function withoutRepeats(races) {
    /** @type {RaceSight[]} */
    const kept = [];
    for (const race of [...races].sort((a, b) => (a.place.after ?? 0) - (b.place.after ?? 0))) {
        const {earliest = Infinity, after = 0, loop} = race.place;
        /** @param {RaceSight} other */
        const mends = ({scene, place}) => scene === race.scene && place.loop === loop &&
            earliest <= (place.after ?? 0) && (place.after ?? 0) <= after;
        if (!kept.some(mends)) {
            kept.push(race);
        }
    }
    return firstOfEach(
        races.filter(race => kept.includes(race)),
        ({scene, label, place}) => `${scene?.label} ${label} ${place.remedy} ${place.after}`);
}
