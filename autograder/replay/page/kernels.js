// The replay of CUDA: a scene for each recorded launch. This script comes last, and starts the
// page.
"use strict";

const CUDA_WORDS = [
    ["thread", "One run of the kernel, with its own threadIdx and its own variables."],
    ["block", "A group of threads that can share memory and wait for one another."],
    [
        "warp",
        "32 threads of a block. They usually run each statement together, though a GPU does not promise it. The replay shows one warp at a time; a GPU runs many at once, in any order."
    ],
    ["lane", "A thread's place in its warp, from 0 to 31."],
    ["barrier", "__syncthreads(). No thread of the block passes it until all have arrived."],
    [
        "sector",
        "32 bytes of global memory, which move as a whole. In the tables, a bar marks where each begins."
    ],
    [
        "coalesced",
        "A warp's load or store is coalesced if it needs few sectors, as when its lanes use neighbouring cells."
    ],
    [
        "bank",
        "Shared memory has 32 banks, and each serves one cell in a pass. Lanes that want different cells of one bank are in conflict."
    ],
    ["race", "Two threads use one cell, at least one writes, and nothing fixes which comes first."],
];

/** @implements {Scene} */
class KernelScene {
    /** @param {LaunchRecord} record */
    constructor(record) {
        const launch = this.launch = new Launch(record), {steps} = launch;
        /** @param {number[]} sizes */
        const shape = sizes => sizes.join("×").replace(/(×1)+$/, "");
        this.label = `launch ${record.number + 1}: ${record.kernel}<<<${shape(record.grid)}, ${
            shape(record.block)}>>>`;
        this.length = steps.length;
        this.memory = launch.memory;
        /** @type {Map<number, Content[]>} */
        this.lineNotes = new Map();
        /** @param {number} step */
        const startsBlock = step => steps[step].block !== steps[step - 1].block;
        /** @type {Scene["moves"]} */
        this.moves = [
            {name: "line", key: "l", stopsAt: () => true},
            {
                name: "warp",
                key: "w",
                stopsAt: step => steps[step].warp >= 0 &&
                    (steps[step].warp !== steps[step - 1].warp || startsBlock(step))
            },
            {
                name: "barrier",
                key: "b",
                stopsAt: step => steps[step].opensBarrier || startsBlock(step)
            },
        ];
    }

    /**
     * A branch or a loop is shown by its first line alone.
     * @param {number} step
     * @returns {[number, number]|null}
     */
    linesAt(step) {
        const {kind, line, lastLine} = this.launch.statementAt(
            this.launch.steps[step].opensBarrier && step > 0 ? step - 1 : step);
        return line ? [line, kind === "plain" || kind === "start" ? lastLine : line] : null;
    }

    /** @param {number} step */
    blockAt(step) {
        return this.launch.steps[step].block;
    }

    /**
     * @param {number} block
     * @param {number} thread
     */
    threadName(block, thread) {
        return this.launch.threadName(block, thread);
    }

    /**
     * @param {number} number
     * @returns {[number, number]}
     */
    threadOf(number) {
        return [Math.floor(number / this.launch.blockThreads), number % this.launch.blockThreads];
    }

    /** @param {number} step */
    caption(step) {
        return captionOf(this.launch, step);
    }

    /**
     * @param {number} step
     * @param {Player} player
     */
    drawStep(step, player) {
        return stepPanel(this.launch, step, player);
    }

    /**
     * @param {number} step
     * @param {Player} player
     */
    drawOverview(step, player) {
        return warpsPanel(this.launch, step, player);
    }
}

function replayKernels() {
    const scenes = recordsOf("launch").map(record => new KernelScene(record));
    const remarks = [
        "This is one run in the simulator, which runs the warps one after another. A GPU may choose any other order."
    ];
    if (recordsOf("more_launches").length) {
        remarks.push("Some launches were not recorded.");
    }
    if (scenes.some(scene => scene.launch.record.hasGaps)) {
        remarks.push(
            "Only the first rounds of long loops were recorded. A smaller problem shows more.");
    }
    new Player(scenes, sightsOf(scenes), CUDA_WORDS, remarks);
}

replayKernels();
