// The picture of a parallel region: a row for each thread, with time running to the right.
"use strict";

const TIMELINE_LEFT = 62, TIMELINE_WIDTH = 620, ROW_PITCH = 30, BAR_HEIGHT = 20;

/** @param {Span} span */
function isWaiting(span) {
    return span.waited > (span.end - span.start) / 2;
}

/**
 * What is written on a bar that is wide enough.
 * @param {Span} span
 */
function barText(span) {
    const names = {lock: "lock", task: "task", block: "block", work: "", mixed: ""};
    if (span.kind === "iterations") {
        return span.counted === "in thread" ? "" : String(span.first);
    }
    return isWaiting(span) ? "waits" : names[/** @type {keyof names} */ (span.kind)] ?? "";
}

/**
 * @param {RegionScene} scene
 * @param {number} step
 * @param {Player} player
 */
function timelinePicture(scene, step, player) {
    /** @param {number} time */
    const xOf = time => TIMELINE_LEFT + TIMELINE_WIDTH * time / scene.duration;
    /** @param {number} thread */
    const yOf = thread => 6 + scene.threads.indexOf(thread) * ROW_PITCH;
    const bottom = scene.threads.length * ROW_PITCH + 4;

    /**
     * @param {Span} span
     * @param {number} number
     */
    function drawBar(span, number) {
        const x = xOf(span.start), y = yOf(span.thread), width = xOf(span.end) - x;
        const kind = isWaiting(span) ? "waits" : span.kind === "lock" ? "locked" : "works";
        const text = barText(span);
        const group = {
            class: classes({bar: true, [kind]: true, current: number === step}),
            click: () => player.show({step: number})
        };
        const label =
            text.length * 7 + 3 < width && svg("text", {x: x + width / 2, y: y + 14}, text);
        return svg("g", group, svg("rect", {x, y, width, height: BAR_HEIGHT}), label);
    }

    /** @param {number} thread */
    function drawLabels(thread) {
        const share = `${Math.round(100 * scene.workOf(thread) / scene.duration)}% busy`;
        const y = yOf(thread) + 14;
        return [
            svg("text", {class: "label", x: 0, y}, `thread ${thread}`),
            svg("text", {class: "label", x: xOf(scene.duration) + 6, y}, share)
        ];
    }

    /**
     * @param {Rival} rival
     * @param {number} i
     */
    function drawRival(rival, i) {
        const x = xOf(rival.time ?? 0), y = yOf(rival.thread) + i * BAR_HEIGHT;
        return svg(
            "g", {class: "rival"}, svg("circle", {cx: x, cy: y, r: 7}),
            svg("text", {x, y: y + 4}, "AB"[i]));
    }

    const rivals = (player.sight && scene.rivalsOf.get(player.sight)) ?? [];
    const description = "A timeline of the threads. The caption describes the current step.";
    const attributes = {
        viewBox: `0 -2 ${xOf(scene.duration) + 78} ${bottom + 20}`,
        role: "img",
        "aria-label": description
    };
    const picture =
        svg("svg", attributes, scene.threads.map(drawLabels), scene.spans.map(drawBar),
            rivals.map(drawRival),
            svg("text", {class: "label", x: TIMELINE_LEFT, y: bottom + 12},
                `time →  ${plural(scene.duration, "tick")} in all`));
    return html("div", {class: "scroller", id: "timeline"}, picture);
}

/**
 * Which cells of an output each thread was the last to write.
 * @param {RegionScene} scene
 * @param {RecordedMemory} array
 */
function ownersPicture(scene, array) {
    const PITCH = 16, scale = TIMELINE_WIDTH / array.count;
    const owners = upTo(array.count).map(cell => array.lastWriter(cell)?.thread ?? -1);
    const starts = upTo(array.count).filter(cell => owners[cell] !== owners[cell - 1]);
    const runs = starts.map((cell, i) => owners[cell] >= 0 && svg("rect", {
                                             class: "used",
                                             x: TIMELINE_LEFT + cell * scale,
                                             y: scene.threads.indexOf(owners[cell]) * PITCH + 2,
                                             width: ((starts[i + 1] ?? array.count) - cell) * scale,
                                             height: PITCH - 4
                                         }));
    const labels = scene.threads.map(
        (thread, i) => svg("text", {class: "label", x: 0, y: i * PITCH + 12}, `thread ${thread}`));
    const title = `Who writes ${array.name}, from cell 0 to cell ${array.count - 1}`;
    const attributes = {
        viewBox: `0 0 ${TIMELINE_LEFT + TIMELINE_WIDTH + 78} ${scene.threads.length * PITCH}`,
        role: "img",
        "aria-label": title
    };
    return [
        html("h3", {}, title),
        html("div", {class: "scroller"}, svg("svg", attributes, labels, runs))
    ];
}

/**
 * @param {RegionScene} scene
 * @param {number} step
 * @param {Player} player
 */
function timelinePanel(scene, step, player) {
    const legend = "A tinted bar is work, a dashed one is waiting, and a solid one holds a lock. " +
        "A number is an iteration, counted from 0. Click a bar to go to it.";
    const outputs = scene.memory.filter(
        array => array.count > 1 && array.accesses.size > 0 && array.rows.size * 32 >= array.count);
    return [
        html("h2", {}, "The threads over time"), timelinePicture(scene, step, player),
        html("small", {}, legend), outputs.map(array => ownersPicture(scene, array))
    ];
}
