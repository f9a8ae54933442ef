// Pictures of one event: lanes and their sectors, lanes and their banks, or a shuffle.
"use strict";

const LANE_PITCH = 22, PICTURE_LEFT = 58, LANE_HEIGHT = 16;
const LANES_WIDTH = LANE_PITCH * WARP_SIZE;

/** @param {number} lane */
const middleOf = lane => PICTURE_LEFT + (lane + 0.5) * LANE_PITCH;

/**
 * @param {string} description
 * @param {number} height
 * @param {Content} content
 */
function picture(description, height, content) {
    return html(
        "div", {class: "scroller", id: "picture"},
        svg("svg", {
            viewBox: `0 0 ${PICTURE_LEFT + LANES_WIDTH + 2} ${height}`,
            role: "img",
            "aria-label": description
        },
            content));
}

/**
 * @param {string} text
 * @param {number} y
 */
function rowLabel(text, y) {
    return svg("text", {class: "label", x: 0, y: y + 12}, text);
}

/**
 * @param {string} label
 * @param {number} mask
 * @param {number} y
 */
function laneBoxes(label, mask, y) {
    return [
        rowLabel(label, y),
        upTo(WARP_SIZE).map(
            lane =>
                [svg("rect", {
                     class: mask >>> lane & 1 ? "lane" : "idle",
                     x: middleOf(lane) - 10,
                     y,
                     width: 20,
                     height: LANE_HEIGHT
                 }),
                 mask >>> lane & 1 ? svg("text", {x: middleOf(lane), y: y + 12}, lane) : null])
    ];
}

/**
 * @param {AccessEvent} event
 * @param {RecordedMemory} array
 * @param {number} followed A lane, or -1.
 */
function sectorPicture(event, array, followed) {
    const TOP = 58, HEIGHT = 20, GAP = 4;
    const {sectors, bytes} = sectorCost(event, array), moved = sectors.length * SECTOR_BYTES;
    const pitch = LANES_WIDTH / Math.max(sectors.length, 4),
          scale = (pitch - Math.min(GAP, pitch / 4)) / SECTOR_BYTES;
    /** @param {number} address */
    const xOf = address => {
        const sector = Math.floor(address / SECTOR_BYTES);
        return PICTURE_LEFT + 1 + sectors.indexOf(sector) * pitch +
            (address - sector * SECTOR_BYTES) * scale;
    };
    const width = Math.min(event.bytes, SECTOR_BYTES) * scale;
    const summary =
        `Each box is a sector of 32 bytes, and the filled part is what the lanes asked for: ${
            bytes} of ${plural(moved, "byte")}.`;
    return [
        picture(
            summary, TOP + HEIGHT + 16,
            [
                laneBoxes("lane", event.lanes, 1),
                rowLabel("sector", TOP + 2),
                addressesOf(event, array)
                    .map(
                        ({lane, address}) =>
                            [svg("line", {
                                 class: classes({followed: lane === followed}),
                                 x1: middleOf(lane),
                                 y1: LANE_HEIGHT + 1,
                                 x2: xOf(address) + width / 2,
                                 y2: TOP
                             }),
                             svg("rect",
                                 {class: "used", x: xOf(address), y: TOP, width, height: HEIGHT})]),
                sectors.map(
                    sector =>
                        [svg("rect", {
                             class: "sector",
                             x: xOf(sector * SECTOR_BYTES),
                             y: TOP,
                             width: SECTOR_BYTES * scale,
                             height: HEIGHT
                         }),
                         String(sectors[sectors.length - 1]).length * 7.5 < pitch &&
                             svg("text",
                                 {x: xOf(sector * SECTOR_BYTES) + 16 * scale, y: TOP + HEIGHT + 13},
                                 sector)]),
            ]),
        html("small", {}, summary)
    ];
}

/**
 * @param {AccessEvent} event
 * @param {RecordedMemory} array
 */
function bankPicture(event, array) {
    const TOP = 18, PITCH = 18, MOST_ROWS = 6;
    const {fetches, passes} = bankCost(event, array);
    const rows = passes <= MOST_ROWS ? upTo(passes) : [...upTo(MOST_ROWS - 2), -1, passes - 1];
    const summary =
        "Each number is a lane, under the bank that holds its cell. A bank serves one cell in a pass." +
        (fetches.some(fetch => fetch.lanes.length > 1) ?
             " Lanes that use the same cell, marked +, share a pass." :
             "");
    return [
        picture(
            summary, TOP + rows.length * PITCH + 2,
            [
                rowLabel("bank", 0),
                upTo(BANKS).map(bank => svg("text", {x: middleOf(bank), y: 12}, bank)),
                rows.map((pass, row) => {
                    const y = TOP + row * PITCH;
                    if (pass < 0) {
                        return [
                            rowLabel("⋮", y),
                            fetches.filter(fetch => fetch.pass === row)
                                .map(({bank}) => svg("text", {x: middleOf(bank), y: y + 12}, "⋮"))
                        ];
                    }
                    return [
                        rowLabel(`pass ${pass + 1}`, y), upTo(BANKS).map(bank => svg("rect", {
                                                                             class: "empty",
                                                                             x: middleOf(bank) - 10,
                                                                             y,
                                                                             width: 20,
                                                                             height: LANE_HEIGHT
                                                                         })),
                        fetches.filter(fetch => fetch.pass === pass)
                            .map(
                                ({bank, width, isLate, lanes}) =>
                                    [svg("rect", {
                                         class: isLate ? "late" : "lane",
                                         x: middleOf(bank) - 10,
                                         y,
                                         width: width * LANE_PITCH - 2,
                                         height: LANE_HEIGHT
                                     }),
                                     svg("text", {x: middleOf(bank + (width - 1) / 2), y: y + 12},
                                         lanes[0], lanes.length > 1 && "+")])
                    ];
                }),
            ]),
        html("small", {}, summary)
    ];
}

/**
 * @param {ExchangeEvent} event
 * @param {number} followed
 */
function shufflePicture(event, followed) {
    const BOTTOM = 70;
    const summary =
        "Each line carries a value from the lane that offers it to the lane that gets it. No memory is used.";
    return [
        picture(
            summary, BOTTOM + LANE_HEIGHT + 2,
            [
                laneBoxes("offers", event.lanes, 1),
                laneBoxes("gets", event.lanes, BOTTOM),
                lanesIn(event.lanes)
                    .map((lane, i) => svg("line", {
                             class: classes(
                                 {followed: lane === followed, idle: event.sources[i] === lane}),
                             x1: middleOf(event.sources[i]),
                             y1: LANE_HEIGHT + 1,
                             x2: middleOf(lane),
                             y2: BOTTOM
                         })),
            ]),
        html("small", {}, summary)
    ];
}

/**
 * The picture of the chosen event of a step, with a button for each of the others.
 * @param {Launch} launch
 * @param {Step} step
 * @param {Player} player
 * @param {number} followed
 */
function picturesOf(launch, step, player, followed) {
    const choices = step.events.slice(0, MOST_EVENTS_SHOWN).flatMap(event => {
        if (event.kind === "exchange" && event.call < SYNC_WARP) {
            return [{
                event: /** @type {WarpEvent} */ (event),
                label: "shuffle",
                isWasteful: false,
                draw: () => shufflePicture(event, followed)
            }];
        }
        const cost =
            isAccess(event) && event.kind !== "atomic" && costOf(event, launch.memory[event.array]);
        if (!isAccess(event) || !cost) {
            return [];
        }
        const array = launch.memory[event.array];
        return [{
            event,
            label: `${event.kind} ${array.name}: ${plural(cost.count, cost.unit)}`,
            isWasteful: cost.isWasteful,
            draw: () =>
                array.isShared ? bankPicture(event, array) : sectorPicture(event, array, followed)
        }];
    });
    const chosen = choices.find(each => each.event === player.event) ??
        choices.find(each => each.isWasteful) ?? choices[0];
    return chosen && [
        html(
            "div", {class: "choices"},
            choices.map(
                (choice, i) => html(
                    "button", {
                        id: `choice-${i}`,
                        "aria-pressed": choice === chosen,
                        click: () => player.show({event: choice.event})
                    },
                    choice.isWasteful && "△ ", choice.label))),
        chosen.draw()
    ];
}
