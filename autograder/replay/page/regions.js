// The replay of OpenMP: a scene for each parallel region. This script comes last, and starts the
// page.
"use strict";

const OPENMP_WORDS = [
    ["region", "The code under a `parallel` pragma. A team of threads runs it."],
    [
        "tick",
        "The unit of time here: one short run of code without a branch. Memory and caches take no time in this model."
    ],
    ["piece", "One bar of the timeline: an iteration, a chunk of iterations, a task, or a wait."],
    [
        "barrier",
        "A place where each thread waits for all the others. A region ends with one, and so does a shared loop."
    ],
    ["lock", "A `critical` section or an OpenMP lock. Only one thread can hold it at a time."],
    [
        "race",
        "Two threads use one variable, at least one writes, and nothing fixes which comes first."
    ],
];

/**
 * A static loop gives thread 0 the first run of iterations, thread 1 the next, and so on. So the
 * runs' lengths turn a count within a run into the iteration's number in the loop.
 * @param {Span[]} spans In the order of the threads.
 */
function numberIterations(spans) {
    /** @type {Map<string, Span[]>} */
    const loops = new Map();
    spans.filter(span => span.counted === "in run" && span.count > 0)
        .forEach(span => addTo(loops, `${span.line}`, span));
    for (const parts of loops.values()) {
        const runs = new Set(parts.map(span => `${span.thread} ${span.loop}`)).size;
        const threads = [...new Set(parts.map(span => span.thread))];
        const isCertain = runs === threads.length && !spans.some(span => span.kind === "mixed");
        let before = 0;
        for (const own of threads.map(thread => parts.filter(span => span.thread === thread))) {
            const length = Math.max(...own.map(span => span.first + span.count));
            for (const span of own) {
                span.first += isCertain ? before : 0;
                span.counted = isCertain ? "in loop" : "in thread";
            }
            before += length;
        }
    }
}

/**
 * The few ticks between two pieces of work are not worth a step, and join a neighbour.
 * @param {Span[]} spans In the order of the threads.
 */
function withoutCrumbs(spans) {
    const CRUMB_TICKS = 5;
    /** @type {Span[]} */
    const kept = [];
    spans.forEach((span, i) => {
        const isCrumb =
            span.kind === "work" && span.end - span.start <= CRUMB_TICKS && !span.touches.length;
        const host = isCrumb && [
            spans[i + 1], kept[kept.length - 1]
        ].find(each => each?.thread === span.thread && !each.waited);
        if (host) {
            [host.start, host.end] =
                [Math.min(host.start, span.start), Math.max(host.end, span.end)];
        } else {
            kept.push(span);
        }
    });
    return kept;
}

/**
 * Completes "thread 2 ...".
 * @param {Span} span
 */
function activityPhrase(span) {
    const {first, count, line} = span;
    const range =
        count === 1 ? `iteration ${first}` : `iterations ${first} to ${first + count - 1}`;
    const phrases = {
        "iterations": span.counted === "in loop" ? `runs ${range} of the loop` :
                                                   `runs ${range} of its own share of the loop`,
        "work": "runs the region's code",
        "block": "runs a single block or a section",
        "task": `runs the task of line ${line}`,
        "lock": `holds the lock that it took at line ${line}`,
        "lock wait": `waits at line ${line} for a lock that another thread holds`,
        "barrier": "waits at a barrier for the other threads",
        "task wait": `waits at line ${line} for its tasks`,
        "mixed": `does many short things, and waits for ${plural(span.waited, "tick")} among them`,
    };
    return phrases[span.kind];
}

/** @implements {Scene} */
class RegionScene {
    /** @param {RegionRecord} record */
    constructor(record) {
        numberIterations(record.spans);
        this.record = record;
        this.label = `region ${record.number + 1}, at line ${record.line}`;
        this.spans =
            withoutCrumbs(record.spans).sort((a, b) => a.start - b.start || a.thread - b.thread);
        this.length = this.spans.length + 1;
        this.duration = Math.max(1, ...this.spans.map(span => span.end));
        this.threads = [...new Set(record.spans.map(span => span.thread))];
        this.memory = record.arrays.map(array => new RecordedMemory(array));
        this.memory.forEach(array => this.noteWrites(array));
        /** @type {Map<number, Content[]>} */
        this.lineNotes = new Map();
        /** @type {Map<Sight, Rival[]>} */
        this.rivalsOf = new Map();
        /** @type {Scene["moves"]} */
        this.moves = [
            {name: "piece", key: "l", stopsAt: () => true},
            {name: "barrier", key: "b", stopsAt: step => this.spans[step].kind === "barrier"},
        ];
    }

    /**
     * Only the last write to each cell is recorded.
     * @param {RecordedMemory} array
     */
    noteWrites(array) {
        const digits = 2 * array.cellBytes;
        for (const {first, threads, lines, times, after} of array.record.rows) {
            threads?.forEach((thread, i) => thread >= 0 && array.note(first + i, {
                step: this.stepAt(thread, times?.[i] ?? 0),
                kind: "write",
                block: 0,
                thread,
                line: lines?.[i] ?? 0,
                value: after?.slice(i * digits, (i + 1) * digits)
            }));
        }
    }

    /**
     * A tick is counted as it begins, so what happens in it has the time of its end.
     * @param {number} thread
     * @param {number} time
     */
    stepAt(thread, time) {
        return Math.max(
            0, this.spans.findIndex(span => span.thread === thread && span.end >= time));
    }

    /** @param {number} thread */
    workOf(thread) {
        return this.spans.filter(span => span.thread === thread)
            .reduce((sum, span) => sum + span.end - span.start - span.waited, 0);
    }

    /**
     * @param {number} step
     * @returns {[number, number]|null}
     */
    linesAt(step) {
        const line = this.spans[step]?.line;
        return line ? [line, line] : null;
    }

    blockAt() {
        return 0;
    }

    /**
     * @param {number} _block
     * @param {number} thread
     */
    threadName(_block, thread) {
        return `thread ${thread}`;
    }

    /**
     * @param {number} number
     * @returns {[number, number]}
     */
    threadOf(number) {
        return [0, number];
    }

    /** @param {number} step */
    caption(step) {
        const span = this.spans[step];
        if (!span) {
            return [
                strong("The region has ended."),
                this.memory.length > 0 && " Click a cell to see which thread wrote it."
            ];
        }
        const touches = span.touches.map(({array, writes, first, last}) => {
            const [from, to] = [first, last].map(cell => code(this.memory[array].cellName(cell)));
            return [
                ` It ${writes ? "writes" : "reads"} `,
                first === last ? from : ["between ", from, " and ", to], "."
            ];
        });
        return [
            strong(`Thread ${span.thread} ${activityPhrase(span)},`),
            ` from tick ${span.start} to ${span.end}.`, touches
        ];
    }

    /**
     * @param {number} step
     * @param {Player} player
     */
    drawStep(step, player) {
        return timelinePanel(this, step, player);
    }

    /**
     * @param {number} step
     * @param {Player} player
     */
    drawOverview(step, player) {
        const time = this.spans[step]?.start ?? this.duration;
        /** @param {number} thread */
        const drawThread = thread => {
            const at = this.spans.findIndex(span => span.thread === thread && span.end > time);
            const name = withAttributes(
                link(`thread ${thread}`, () => player.show({step: at < 0 ? step : at})),
                {id: `thread-${thread}`});
            return html(
                "div", {class: classes({warp: true, current: at === step})}, name,
                at < 0 ? "has ended" : activityPhrase(this.spans[at]));
        };
        return [
            html("h2", {}, `The threads at tick ${time}`),
            html("div", {class: "scroller warps", id: "threads"}, this.threads.map(drawThread))
        ];
    }
}

/**
 * @param {Rival[]} rivals Of a race; or none.
 * @returns {Content}
 */
function remarksOn([a, b]) {
    if (!a) {
        return [];
    }
    const oneThread = `In this run, thread ${a.thread} made both accesses, in two different ` +
        "pieces of work. OpenMP may give those to two threads, which then run at the same time.";
    const lostUpdate = [
        "If this line adds to a total, two threads can read the same old value, and then one ",
        "addition is lost. A ", code("reduction"), " clause gives each thread a total of its own."
    ];
    return [
        a.thread === b.thread && paragraph(oneThread),
        a.line === b.line && a.writes !== b.writes && paragraph(lostUpdate)
    ];
}

/**
 * @param {RegionScene|undefined} scene
 * @param {FindingRecord} finding
 * @returns {Sight}
 */
function regionFindingSight(scene, {kind, line, message, rivals = []}) {
    const steps = rivals.map(rival => scene?.stepAt(rival.thread, rival.time ?? 0));
    /**
     * @param {Player} player
     * @param {number} i
     */
    const describeRival = (player, i) => html(
        "li", {}, badge("AB"[i]), ` Thread ${rivals[i].thread} `,
        strong(rivals[i].writes ? "writes" : "reads"),
        ` it at line ${rivals[i].line}, at tick ${rivals[i].time}. `,
        link("Go there", () => player.show({scene, step: steps[i]})));
    /** @type {Sight} */
    const sight = {
        tone: "fault",
        label: `${kind === "race" ? "Race" : "Deadlock"}, line ${line}`,
        scene,
        step: steps[1] ?? 0,
        badges: rivals.length ? rivals.map((rival, i) => [rival.line, "AB"[i]]) : [[line, "!"]],
        explain: player =>
            [paragraph(strong(capitalised(message), ".")),
             html("ol", {}, rivals.map((_, i) => describeRival(player, i))), remarksOn(rivals)],
    };
    scene?.rivalsOf.set(sight, rivals);
    return sight;
}

/**
 * A region in which the threads spend a fifth of their time waiting.
 * @param {RegionScene} scene
 * @returns {Sight[]}
 */
function waitingSights(scene) {
    const {spans, threads, duration} = scene, all = duration * threads.length;
    const waited = spans.reduce((sum, span) => sum + span.waited, 0),
          atLocks = spans.reduce((sum, span) => sum + span.lockWaited, 0);
    if (waited < all / 5) {
        return [];
    }
    const blamesLock = atLocks > waited / 3, work = threads.map(thread => scene.workOf(thread));
    /** @param {Span} span */
    const weight = span => blamesLock ? span.lockWaited : span.waited;
    const step = spans.reduce((best, span, i) => weight(span) > weight(spans[best]) ? i : best, 0);
    const cause = blamesLock ?
        "Only one thread can hold a lock, so the others queue. Take it less often: let each thread collect its own result first, as a reduction does." :
        `The busiest thread works for ${plural(Math.max(...work), "tick")} and the least busy for ${
            Math.min(...work)}, but all wait for the last. ` +
            "If iterations differ in cost, a dynamic schedule or small chunks share them more evenly. A small case also has few iterations to share.";
    return [{
        tone: "slow",
        label: `${blamesLock ? "Queue at a lock" : "Uneven work"}: line ${scene.record.line}`,
        scene,
        step,
        explain: () =>
            [paragraph(
                 strong(`The threads wait for ${Math.round(100 * waited / all)}% of their time.`)),
             paragraph(cause)],
    }];
}

function replayRegions() {
    const scenes = recordsOf("region").map(record => new RegionScene(record));
    /**
     * @type {FindingRecord[]} A race is reported again in each region, best with both its
     *     accesses.
     */
    const reports = recordsOf("finding").sort((a, b) => Number(!a.rivals) - Number(!b.rivals));
    const findings =
        firstOfEach(reports, finding => `${finding.kind} ${finding.line}`)
            .map(
                finding => regionFindingSight(
                    scenes.find(scene => scene.record.number === finding.region), finding));
    const faults = [...findings, ...wrongResults(scenes, findings.length > 0)];
    /** @type {Sight} */
    const start = {
        tone: "plain",
        label: "From the start",
        scene: scenes[0],
        step: 0,
        explain: () => paragraph(
            faults.length === 0 && strong("The race checker found no fault. "),
            `A team of ${
                scenes[0]
                    .threads
                    .length} threads runs the region. Each row of the timeline is a thread, and time runs to the right. `,
            "Look at how the work is shared, and at where a thread waits. Press → to go from piece to piece."),
    };
    const waits = firstOfEach(scenes.flatMap(waitingSights), sight => sight.label);
    const remarks = [
        "This is a model: time is counted in pieces of unoptimised code, and every thread has a processor of its own."
    ];
    if (recordsOf("more_launches").length) {
        remarks.push("Some regions were not recorded.");
    }
    new Player(scenes, [...faults, start, ...waits], OPENMP_WORDS, remarks);
}

replayRegions();
