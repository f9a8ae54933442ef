// The sentences that say what happens in a step of a launch.
"use strict";

// By the simulator's numbers for them. The first four are shuffles.
const WARP_CALLS = [
    "__shfl_sync", "__shfl_up_sync", "__shfl_down_sync", "__shfl_xor_sync", "__syncwarp", "a vote",
    "a vote", "a match", "a match", "a reduction"
];
const SYNC_WARP = 4;

/**
 * "x[0] to x[31]", or "x[0], x[32], … x[992]".
 * @param {AccessEvent} event
 * @param {RecordedMemory} array
 * @returns {Content}
 */
function cellsPhrase(event, array) {
    const starts = [...new Set(event.offsets)], width = Math.max(event.bytes, array.cellBytes);
    const names = starts.map(offset => code(array.cellName(array.cellAt(offset))));
    const isRun = starts.every((offset, i) => offset === starts[0] + i * width);
    if (isRun && (starts.length > 2 || width > array.cellBytes)) {
        return [
            names[0], " to ",
            code(array.cellName(array.cellAt(starts[starts.length - 1] + width - 1)))
        ];
    }
    return names.length > 3 ?
        [names[0], ", ", names[1], ", … ", names[names.length - 1]] :
        names.map((name, i) => [i > 0 && (i === names.length - 1 ? " and " : ", "), name]);
}

/**
 * @param {AccessEvent} event
 * @param {RecordedMemory} array
 */
function costPhrase(event, array) {
    const cost = costOf(event, array);
    if (!cost || event.offsets.length === 1) {
        return "";
    }
    const count = plural(cost.count, cost.unit);
    if (cost.unit === "turn") {
        return cost.count > 1 ? ` (${cost.count} lanes take turns on one cell)` : "";
    }
    if (cost.unit === "pass") {
        return cost.isWasteful ? strong(` (a bank conflict: ${count})`) : "";
    }
    return cost.isWasteful ? strong(` (not coalesced: ${count}, where ${cost.least} could do)`) :
                             ` (${count})`;
}

/**
 * The lanes whose access lies outside the array.
 * @param {AccessEvent} event
 * @param {RecordedMemory} array
 */
function strayLanes(event, array) {
    return lanesIn(event.lanes)
        .filter(
            (_, i) => event.offsets[i] < 0 || event.offsets[i] + event.bytes > array.record.bytes);
}

/**
 * The same access, by only those lanes that read unset memory.
 * @param {AccessEvent} event
 */
function unsetPart(event) {
    const lanes = lanesIn(event.lanes);
    return {...event, offsets: event.offsets.filter((_, i) => event.unset >>> lanes[i] & 1)};
}

/** @param {number[]} lanes */
function lanesPhrase(lanes) {
    return `${lanes.length === 1 ? "lane" : "lanes"} ${rangesOf(lanes)}`;
}

/**
 * @param {Launch} launch
 * @param {AccessEvent} event
 * @param {string} subject
 */
function accessSentence(launch, event, subject) {
    const array = launch.memory[event.array], stray = strayLanes(event, array);
    const verb = subject === "It" ? VERBS[event.kind] : VERBS[event.kind].slice(0, -1);
    return [
        ` ${subject} ${verb} `, cellsPhrase(event, array), costPhrase(event, array), ".",
        stray.length > 0 && strong(` For ${lanesPhrase(stray)}, that is outside the array.`),
        event.unset !== 0 &&
            strong(" Nothing has written ", cellsPhrase(unsetPart(event), array), " yet.")
    ];
}

/** @param {ExchangeEvent} event */
function exchangeSentence(event) {
    if (event.call >= SYNC_WARP) {
        return event.call === SYNC_WARP ?
            " They wait for one another." :
            ` They combine their values in ${WARP_CALLS[event.call]}.`;
    }
    const lanes = lanesIn(event.lanes),
          example = lanes.findIndex((lane, i) => event.sources[i] !== lane);
    const keepers = lanes.filter((lane, i) => event.sources[i] === lane);
    return [
        " In the shuffle, ",
        example >= 0 &&
            `lane ${lanes[example]} gets the value of lane ${event.sources[example]}, and so on`,
        example >= 0 && keepers.length > 0 && "; ",
        keepers.length > 0 &&
            `${lanesPhrase(keepers)} ${keepers.length === 1 ? "keeps its" : "keep their"} own`,
        "."
    ];
}

/**
 * Where the lanes go after a test.
 * @param {Launch} launch
 * @param {number} step
 */
function outcomeSentence(launch, step) {
    const next = launch.neighbourOf(step, 1), {lanes} = launch.steps[step];
    if (next === undefined || launch.steps[next].followsGap) {
        return next === undefined && !launch.record.hasGaps ?
            " After the test, the warp has nothing more to do." :
            "";
    }
    const going = lanesIn(launch.steps[next].lanes & lanes), {line} = launch.statementAt(next);
    if (going.length === 0 || going.length === lanesIn(lanes).length) {
        return going.length ? ` After the test, line ${line} is next.` : "";
    }
    return strong(` The test splits the warp: only ${lanesPhrase(going)} ${
        going.length === 1 ? "goes" : "go"} on to line ${line}.`);
}

/**
 * @param {Launch} launch
 * @param {number} step
 */
function openingSentence(launch, step) {
    const {block, warp, lanes, continues} = launch.steps[step],
                               {kind, line} = launch.statementAt(step);
    const active = lanesIn(lanes), idle = launch.idleLanes(step).length;
    const name = `warp ${warp}${launch.blockCount > 1 ? ` of ${launch.blockName(block)}` : ""}`;
    if (kind === "start") {
        const [first, last] = [0, active.length - 1].map(
            lane => coordinatesOf(warp * WARP_SIZE + lane, launch.record.block));
        return [
            strong(`${capitalised(name)} starts.`),
            active.length === 1 ? ` It has one lane, thread ${first}.` :
                                  ` Its ${active.length} lanes are threads ${first} to ${last}.`
        ];
    }
    const who = active.length === launch.lanesOfWarp(warp).length && active.length > 1 ?
        `All ${active.length} lanes` :
        capitalised(lanesPhrase(active));
    const verb = continues ? ["goes on with", "go on with"] : ["runs", "run"];
    return [
        strong(`Line ${line}, ${name}.`), ` ${who} ${verb[active.length === 1 ? 0 : 1]} it`,
        idle > 0 && `, while ${idle} ${idle === 1 ? "is" : "are"} idle`, "."
    ];
}

/**
 * @param {Launch} launch
 * @param {number} number
 * @returns {Content}
 */
function captionOf(launch, number) {
    const MOST_DESCRIBED = 4;
    const step = launch.steps[number];
    if (step.endsLaunch) {
        return [
            strong("The kernel has ended."),
            " Memory now shows its results. Click a cell to see which thread wrote it."
        ];
    }
    if (step.opensBarrier) {
        return [
            strong("The barrier opens."), " The last of its threads has arrived, so all go on. ",
            "Each can now rely on what the others wrote before the barrier."
        ];
    }
    const accesses = step.events.filter(isAccess),
          subject = lanesIn(step.lanes).length === 1 ? "It" : "They";
    const left = accesses.length - MOST_DESCRIBED;
    return [
        step.followsGap &&
            "(Some rounds of a long loop are left out before this step, so the memory shown may be out of date.) ",
        openingSentence(launch, number),
        accesses.slice(0, MOST_DESCRIBED).map(event => accessSentence(launch, event, subject)),
        (left > 0 || step.hasMoreEvents) && " The table below has more.",
        step.events.map(event => event.kind === "exchange" && exchangeSentence(event))
            .find(Boolean),
        ["branch", "loop"].includes(launch.statementAt(number).kind) &&
            outcomeSentence(launch, number),
        (step.waiting & step.lanes) !== 0 &&
            ` ${
                subject === "It" ?
                    "It waits" :
                    "They wait"} at the barrier until all the block's threads have arrived.`,
    ];
}
