// What is worth a look in the launches: the simulator's findings, and the lines that waste time.
"use strict";

/** @type {Record<string, string>} */
const FINDING_NAMES = {
    "race": "Race",
    "uninitialized": "Read of unset memory",
    "out-of-bounds": "Access outside an array",
    "barrier": "Misplaced barrier",
    "shuffle-mask": "Wrong shuffle mask",
    "steps": "Too many steps",
};

/** @type {Record<string, string>} */
const FINDING_ADVICE = {
    "out-of-bounds": "Compare the thread's variables with the array's size. If this thread " +
        "has no work, a guard such as if (i < n) must keep it out. If it has, its index is wrong.",
};

/**
 * @param {KernelScene|undefined} scene
 * @param {FindingRecord} finding
 * @returns {Sight}
 */
function findingSight(scene, finding) {
    const {line, kind} = finding,
                 name = FINDING_NAMES[kind] ?? capitalised(kind.replaceAll("-", " "));
    /** @param {number} step */
    const isAtLine = step => {
        const [first, last] = scene?.linesAt(step) ?? [1, 0];
        return first <= line && line <= last;
    };
    const steps = upTo(scene?.length ?? 0), found = finding.step ?? -1;
    const step = steps.filter(each => each <= found && isAtLine(each)).pop() ??
        (found >= 0 ? found : steps.find(isAtLine));
    const launch = scene?.launch,
          events = step === undefined ? [] : launch?.steps[step]?.events ?? [];
    return {
        tone: finding.severity === "fault" ? "fault" : "slow",
        label: line ? `${name}, line ${line}` : name,
        scene,
        step,
        thread: step === found ? finding.thread : -1,
        badges: [[line, "!"]],
        event: events.filter(isAccess).find(
            event =>
                event.unset || (launch && strayLanes(event, launch.memory[event.array]).length)),
        explain: () => paragraph(
            strong(name, line ? ` at line ${line}. ` : ". "), capitalised(finding.message), ". ",
            FINDING_ADVICE[kind]),
    };
}

/**
 * Races come first. A read of unset memory that is one side of a race is only its symptom, and is
 * left out.
 * @param {KernelScene[]} scenes
 */
function findingSights(scenes) {
    /** @param {FindingRecord} finding */
    const rank = finding => finding.kind === "race" ? 0 : finding.severity === "warning" ? 2 : 1;
    /** @param {FindingRecord} finding */
    const sceneOf = finding => scenes.find(each => each.launch.record.number === finding.launch);
    /** @type {RaceSight[]} */
    const races = [];
    /** @type {Sight[]} */
    const others = [];
    for (const finding of recordsOf("finding").sort((a, b) => rank(a) - rank(b))) {
        const scene = sceneOf(finding), race = scene && raceSight(scene, finding);
        const sight = race ?? findingSight(scene, finding);
        /** @param {RaceSight} each */
        const explains = each => each.scene === scene &&
            each.place.ordered.some(
                access =>
                    access.value === null && access.line === scene?.linesAt(sight.step ?? 0)?.[0]);
        if (race) {
            races.push(race);
        } else if (finding.kind !== "uninitialized" || !races.some(explains)) {
            others.push(sight);
        }
    }
    return [...withoutRepeats(races), ...others];
}

/**
 * @param {AccessEvent} event
 * @param {RecordedMemory} array
 */
function spacingPhrase(event, array) {
    const stride = strideOf(event);
    return [
        `Neighbouring lanes ${event.kind} `, cellsPhrase(event, array),
        stride ?
            `, which are ${plural(stride / array.cellBytes, "cell")} (${stride} bytes) apart. ` :
            ". "
    ];
}

/**
 * @param {AccessEvent} event
 * @param {RecordedMemory} array
 * @param {number} line
 */
function explainSectors(event, array, line) {
    const {sectors, bytes, least} = sectorCost(event, array), moved = sectors.length * SECTOR_BYTES;
    return [
        paragraph(strong(
            `The ${event.kind === "read" ? "load" : "store"} at line ${
                line} is not coalesced: it needs ` +
            `${sectors.length} sectors, where ${least} could hold the data.`)),
        paragraph(
            "The 32 threads of a warp, its lanes, make the access together. Global memory moves only whole sectors, which are pieces of 32 bytes. ",
            spacingPhrase(event, array),
            `So the warp moves ${plural(moved, "byte")} and uses ${bytes} of them, which is ${
                Math.round(100 * bytes / moved)}%.`),
        paragraph(
            "This costs time, and changes no result. To coalesce it, let neighbouring threads use neighbouring cells. ",
            "Changing only the index would change the result. Instead, share out the work in another way, so that ",
            code("threadIdx.x"),
            " moves along a row and not down a column; or store the data in another order.")
    ];
}

/**
 * @param {AccessEvent} event
 * @param {RecordedMemory} array
 * @param {number} line
 */
function explainBanks(event, array, line) {
    const {fetches, passes, least} = bankCost(event, array), stride = strideOf(event);
    const {bank} = fetches.filter(fetch => fetch.isLate).sort((a, b) => b.pass - a.pass)[0];
    const readsColumn = array.columns > 0 && stride === array.columns * array.cellBytes;
    return [
        paragraph(strong(`A bank conflict at line ${line}: the warp needs ${passes} passes, where ${
            least} could do.`)),
        paragraph(
            "Shared memory is made of 32 banks. Each 4 bytes lie in the next bank, and after bank 31 comes bank 0 again. ",
            "The 32 threads of a warp, its lanes, make the access together, but a bank serves only one cell at a time. Each such turn is a pass. ",
            spacingPhrase(event, array),
            `So ${
                fetches.filter(fetch => fetch.bank === bank).length} different cells are in bank ${
                bank}, and the lanes must take turns.`),
        paragraph(
            "This costs time, and changes no result. ",
            readsColumn ?
                [
                    "The lanes are a whole row apart. Add one unused cell to each row, by changing the array's declaration to ",
                    code(`${array.name}[${array.count / array.columns}][${array.columns + 1}]`),
                    ". Each row then starts in another bank, and the indices stay as they are."
                ] :
                "To avoid it, let neighbouring threads use neighbouring cells, or cells that are an odd number apart.")
    ];
}

/**
 * @param {AccessEvent} event
 * @param {RecordedMemory} array
 * @param {number} line
 */
function explainQueue(event, array, line) {
    return [
        paragraph(strong(
            `At line ${line}, ${longestQueue(event)} lanes update the same cell of `,
            code(array.name), ".")),
        paragraph(
            "Atomics on one cell run one after another. The result is right, but a busy cell is slow. ",
            "It is often faster to combine the values first, in a variable or in shared memory.")
    ];
}

const WASTES = {
    sector: {name: "Not coalesced", explain: explainSectors},
    pass: {name: "Bank conflict", explain: explainBanks},
    turn: {name: "Atomics queue", explain: explainQueue},
};

/**
 * The worst access of each line to each array, if it wastes anything. It also labels those lines.
 * @param {KernelScene} scene
 * @returns {Sight[]}
 */
function wasteSights(scene) {
    const {launch} = scene;
    /**
     * @type {Map<string, {step: number, event: AccessEvent, cost: NonNullable<ReturnType<typeof
     *     costOf>>}>}
     */
    const worst = new Map();
    launch.steps.forEach(({events}, step) => events.filter(isAccess).forEach(event => {
        const cost = costOf(event, launch.memory[event.array]);
        const key = `${launch.statementAt(step).line} ${event.array}`, known = worst.get(key)?.cost;
        if (cost?.isWasteful && (!known || cost.count - cost.least > known.count - known.least)) {
            worst.set(key, {step, event, cost});
        }
    }));
    return [...worst.values()].map(({step, event, cost}) => {
        const {line} = launch.statementAt(step), {name, explain} = WASTES[cost.unit],
              array = launch.memory[event.array];
        addTo(
            scene.lineNotes, line,
            html("span", {class: "note slow"}, `△ ${plural(cost.count, cost.unit)}`));
        return {
            tone: "slow",
            label: `${name}: ${array.name}, line ${line}`,
            scene,
            step,
            event,
            explain: () => explain(event, array, line)
        };
    });
}

/**
 * The line at which most lanes are idle, if a good share of them are.
 * @param {KernelScene} scene
 * @returns {Sight[]}
 */
function divergenceSights(scene) {
    const {launch} = scene;
    /** @type {Map<number, number[]>} The steps of each line that has idle lanes. */
    const lines = new Map();
    const idle = launch.steps.map((_, step) => launch.idleLanes(step).length);
    idle.forEach(
        (count, step) => count && launch.statementAt(step).kind === "plain" &&
            addTo(lines, launch.statementAt(step).line, step));
    /** @param {number[]} numbers */
    const sum = numbers => numbers.reduce((a, b) => a + b, 0);
    const busy = sum(launch.steps.map(step => lanesIn(step.lanes).length)),
          share = sum(idle) / (sum(idle) + busy);
    const [worst] = [...lines].sort(
        (a, b) => sum(b[1].map(step => idle[step])) - sum(a[1].map(step => idle[step])));
    if (!worst || share < 0.25) {
        return [];
    }
    const [line, steps] = worst, step = steps[steps.length >> 1];
    return [{
        tone: "slow",
        label: `Divergence: line ${line}`,
        scene,
        step,
        explain: () =>
            [paragraph(strong(`The lanes of a warp take different paths: here ${
                 lanesIn(launch.steps[step].lanes).length} run line ${line}, and ${
                 idle[step]} are idle.`)),
             paragraph(
                 "A warp runs one statement at a time. Lanes that do not need the statement wait, so the warp takes as long as ",
                 `all its paths together. Over the recorded steps, the lanes are idle ${
                     Math.round(100 * share)}% of the time. `,
                 "This costs time, and changes no result. It helps to give neighbouring threads similar work.")],
    }];
}

/**
 * @param {KernelScene} scene
 * @param {boolean} hasFaults
 * @param {number} wasteCount
 * @returns {Sight}
 */
function startSight(scene, hasFaults, wasteCount) {
    const {launch} = scene;
    const waste =
        `Time is wasted in ${plural(wasteCount, "place")}: see the buttons marked △ above. `;
    const verdict = hasFaults ? "" : "The simulator found no race and no invalid access. ";
    const size =
        `${plural(launch.blockCount, "block")} of ${plural(launch.blockThreads, "thread")}`;
    const explain = () =>
        [paragraph(wasteCount > 0 ? [strong(waste), verdict] : strong(verdict)),
         paragraph(
             code(launch.record.kernel), ` runs ${size}. `,
             "The threads run in groups of 32, called warps, and each thread is a lane of its warp. ",
             "Press → to run the next line, and watch which lanes run it and which cells they touch."),
    ];
    return {tone: "plain", label: "From the start", scene, step: 0, explain};
}

/** @param {KernelScene[]} scenes */
function sightsOf(scenes) {
    const findings = findingSights(scenes);
    const found = findings.filter(sight => sight.tone === "fault");
    const faults = [...found, ...wrongResults(scenes, found.length > 0)];
    const warnings = findings.filter(sight => sight.tone !== "fault");
    const waste = firstOfEach(
        scenes.flatMap(scene => [...wasteSights(scene), ...divergenceSights(scene)]),
        sight => sight.label);
    return [
        ...faults, ...warnings,
        startSight(scenes[0], faults.length + warnings.length > 0, waste.length), ...waste
    ];
}
