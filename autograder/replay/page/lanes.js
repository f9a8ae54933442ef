// The table of what each lane does in a step, and the list of where each warp of the block is.
"use strict";

const MOST_EVENTS_SHOWN = 12;
const LANE_SIGNS = {
    active: "●",
    idle: "○",
    waiting: "‖",
    ended: "_"
};

/**
 * @param {Step} step The warp's latest.
 * @param {number} lane
 * @param {boolean} isRunning
 * @returns {keyof LANE_SIGNS}
 */
function laneState(step, lane, isRunning) {
    if (isRunning && step.lanes >>> lane & 1) {
        return "active";
    }
    return step.waiting >>> lane & 1 ? "waiting" : step.live >>> lane & 1 ? "idle" : "ended";
}

/** @typedef {{label: Content, lanes: number, cells: string[], bad?: number[]}} LaneRow */

/**
 * @param {Launch} launch
 * @param {WarpEvent} event
 * @returns {LaneRow[]}
 */
function rowsOfEvent(launch, event) {
    const {lanes} = event;
    if (event.kind === "variable") {
        return [{
            label: `${event.name} =`,
            lanes,
            cells: event.values.map(hex => shortText(hex, event.type))
        }];
    }
    if (event.kind === "exchange") {
        /** @param {string[]} values */
        const texts = values =>
            values.map(hex => shortText(hex, event.call < SYNC_WARP ? event.type : "u"));
        return event.call === SYNC_WARP ? [] : [
            {label: "offers", lanes, cells: event.before.map(hex => shortText(hex, event.type))},
            {label: "gets", lanes, cells: texts(event.values)}
        ];
    }
    const array = launch.memory[event.array], stray = strayLanes(event, array),
          unset = lanesIn(event.unset);
    /** @param {string[]} values */
    const texts = values => lanesIn(lanes).map((lane, i) => {
        const cells = values[i].match(new RegExp(`.{1,${2 * array.cellBytes}}`, "g")) ?? [];
        return stray.includes(lane) ? "outside" :
            unset.includes(lane)    ? "unset" :
                                      cells.slice(0, 4).map(hex => array.text(hex)).join(" ") +
                (cells.length > 4 ? " …" : "");
    });
    const bad = [...stray, ...unset];
    return [
        {
            label:
                strong(`${event.kind === "atomic" ? "updates" : VERBS[event.kind]} ${array.name}`),
            lanes,
            bad,
            cells: event.offsets.map(offset => array.indexText(array.cellAt(offset)))
        },
        ...(event.before ? [{label: "before", lanes, bad, cells: texts(event.before)}] : []),
        {label: event.before ? "after" : "value", lanes, bad, cells: texts(event.values)}
    ];
}

/**
 * @param {Launch} launch
 * @param {Step} step
 * @param {Player} player
 * @param {number} followed A lane, or -1.
 */
function laneTable(launch, step, player, followed) {
    const lanes = launch.lanesOfWarp(step.warp), first = step.warp * WARP_SIZE;
    /** @param {LaneRow} row */
    const drawRow = row => {
        const own = lanesIn(row.lanes);
        return html(
            "tr", {}, html("th", {scope: "row"}, row.label),
            lanes.map(
                lane => html(
                    "td",
                    {class: classes({followed: lane === followed, bad: row.bad?.includes(lane)})},
                    row.cells[own.indexOf(lane)])));
    };
    const threads =
        lanes.map(lane => coordinatesOf(first + lane, launch.record.block).replace(/[() ]/g, ""));
    return html(
        "div", {class: "scroller", id: "lanes", tabindex: 0},
        html(
            "table", {class: "lanes"},
            html(
                "thead", {},
                html(
                    "tr", {}, html("th", {}, "threadIdx"),
                    lanes.map(
                        lane => html(
                            "th", {
                                scope: "col",
                                class: classes(
                                    {active: step.lanes >>> lane & 1, followed: lane === followed})
                            },
                            html(
                                "button", {
                                    id: `lane-${lane}`,
                                    title: `Lane ${lane}: follow this thread`,
                                    tabindex: lane === Math.max(followed, 0) ? 0 : -1,
                                    click: () => player.show(
                                        {thread: lane === followed ? -1 : first + lane}),
                                    keydown: event =>
                                        moveAmongLanes(event, lane, first, lanes.length, player)
                                },
                                threads[lane]))))),
            html(
                "tbody", {}, drawRow({
                    label: "runs",
                    lanes: -1,
                    cells: lanes.map(lane => LANE_SIGNS[laneState(step, lane, true)])
                }),
                step.events.slice(0, MOST_EVENTS_SHOWN)
                    .flatMap(event => rowsOfEvent(launch, event))
                    .map(drawRow))));
}

/**
 * Up and Down, since Left and Right go on stepping.
 * @param {KeyboardEvent} event
 * @param {number} lane
 * @param {number} first
 * @param {number} count
 * @param {Player} player
 */
function moveAmongLanes(event, lane, first, count, player) {
    if (event.key === "ArrowUp" || event.key === "ArrowDown") {
        const next = (lane + count + (event.key === "ArrowUp" ? -1 : 1)) % count;
        event.preventDefault();
        player.show({thread: first + next});
        byId(`lane-${next}`).focus();
    }
}

/**
 * @param {Launch} launch
 * @param {number} number
 * @param {Player} player
 */
function stepPanel(launch, number, player) {
    const step = launch.steps[number];
    if (step.warp < 0) {
        return [
            html("h2", {}, "Lanes"),
            paragraph(
                step.endsLaunch ? "All the threads have ended." : "No lane runs in this step.")
        ];
    }
    const followed =
        Math.floor(player.thread / WARP_SIZE) === step.warp ? player.thread % WARP_SIZE : -1;
    const variables = followed < 0 ? [] : [...launch.variablesOf(number, player.thread)];
    return [
        html(
            "h2", {}, `The lanes of warp ${step.warp} `,
            html(
                "small", {},
                "● runs this line, ○ is idle, ‖ waits at a barrier, _ has ended. Click a thread to follow it.")),
        laneTable(launch, step, player, followed),
        variables.length > 0 &&
            html(
                "p", {id: "variables"},
                strong(`${capitalised(launch.threadName(step.block, player.thread))}: `),
                variables.map(([name, value], i) => [i > 0 && ", ", code(`${name} = ${value}`)])),
        picturesOf(launch, step, player, followed)
    ];
}

/**
 * @param {Launch} launch
 * @param {number} number
 * @param {Player} player
 */
function warpsPanel(launch, number, player) {
    const now = launch.steps[number], {block} = now;
    const opened = launch.stepsOfWarp(block, -1).filter(each => each <= number).pop() ?? -1;
    /** @param {number} warp */
    const drawWarp = warp => {
        const steps = launch.stepsOfWarp(block, warp),
              latest = steps.filter(each => each <= number).pop();
        const past =
            latest === undefined ? {...now, lanes: 0, waiting: 0, live: -1} : launch.steps[latest];
        const state = {
            ...past,
            waiting: opened > (latest ?? 0) ? 0 : past.waiting,
            live: now.endsLaunch ? 0 : past.live
        };
        const line = latest === undefined ? 0 : launch.statementAt(latest).line;
        const words = warp === now.warp ? `runs line ${line}` :
            !state.live   ? "has ended" :
            !line         ? "has not started" :
            state.waiting ? `waits at line ${line}` :
                            `has run line ${line}`;
        const target = steps.find(each => each > number) ?? steps[0];
        return html(
            "div", {class: classes({warp: true, current: warp === now.warp})},
            withAttributes(
                link(`warp ${warp}`, () => player.show({step: target})), {id: `warp-${warp}`}),
            html(
                "span", {class: "dots", "aria-hidden": true},
                launch.lanesOfWarp(warp).map(
                    lane => html("i", {class: laneState(state, lane, warp === now.warp)}))),
            words);
    };
    return [
        html(
            "h2", {}, `The warps of ${launch.blockName(block)} `,
            html("small", {}, "On a GPU they run in any order.")),
        html("div", {class: "scroller warps", id: "warps"}, upTo(launch.warpCount).map(drawWarp)),
        launch.blockCount > 1 &&
            html(
                "div", {class: "choices"},
                html("small", {}, `Recorded, of ${plural(launch.blockCount, "block")}:`),
                launch.blocks.map(
                    each => html(
                        "button", {
                            id: `block-${each}`,
                            "aria-pressed": each === block,
                            click: () => player.show(
                                {step: launch.steps.findIndex(step => step.block === each)})
                        },
                        launch.blockName(each))))
    ];
}
