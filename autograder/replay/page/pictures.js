// Pictures of one event: lanes and their sectors, lanes and their banks, or a shuffle.
"use strict";

const LANE_PITCH = 22, PICTURE_LEFT = 76, LANE_HEIGHT = 16;
const LANES_WIDTH = LANE_PITCH * WARP_SIZE;

/** @param {number} lane */
const middleOf = lane => PICTURE_LEFT + (lane + 0.5) * LANE_PITCH;

/**
 * @param {string} description
 * @param {number} height
 * @param {Content} content
 */
function picture(description, height, content) {
    const viewBox = `0 -3 ${PICTURE_LEFT + LANES_WIDTH + 2} ${height + 3}`;
    const image =
        svg("svg", {id: "picture", viewBox, role: "img", "aria-label": description}, content);
    return [image, html("small", {}, description)];
}

/**
 * @param {string} text
 * @param {number} y
 */
function rowLabel(text, y) {
    return svg("text", {class: "label", x: 0, y: y + 12}, text);
}

/**
 * On a narrow screen only every fourth number is shown.
 * @param {number} number
 * @param {number} x
 * @param {number} y
 */
function scaleNumber(number, x, y) {
    return svg("text", {class: classes({minor: number % 4}), x, y}, number);
}

/**
 * A box under a lane or a bank, or under several.
 * @param {string} kind
 * @param {number} column
 * @param {number} y
 */
function box(kind, column, y, columns = 1) {
    const width = columns * LANE_PITCH - 2;
    return svg("rect", {class: kind, x: middleOf(column) - 10, y, width, height: LANE_HEIGHT});
}

/**
 * @param {string} label
 * @param {number} mask
 * @param {number} y
 */
function laneBoxes(label, mask, y) {
    const boxes = upTo(WARP_SIZE).map(lane => box(mask >>> lane & 1 ? "lane" : "idle", lane, y));
    const numbers = lanesIn(mask).map(lane => scaleNumber(lane, middleOf(lane), y + 12));
    return [rowLabel(label, y), boxes, numbers];
}

/**
 * From a lane's box in the top row.
 * @param {number} lane
 * @param {number} x2
 * @param {number} y2
 * @param {Record<string, boolean>} kinds
 */
function lineFrom(lane, x2, y2, kinds) {
    return svg("line", {class: classes(kinds), x1: middleOf(lane), y1: LANE_HEIGHT + 1, x2, y2});
}

/**
 * A few sectors lie side by side. Many stand upright, so that their filled parts are still visible.
 * @param {AccessEvent} event
 * @param {RecordedMemory} array
 * @param {number} followed A lane, or -1.
 */
function sectorPicture(event, array, followed) {
    const TOP = 52, GAP = 4, MOST_LYING = 8;
    const {sectors, bytes} = sectorCost(event, array), isUpright = sectors.length > MOST_LYING;
    const pitch = LANES_WIDTH / Math.max(sectors.length, 4), height = isUpright ? 48 : 20;
    const width = Math.min(pitch - GAP, isUpright ? 30 : Infinity);

    /**
     * The rectangle of some bytes, as far as their sector goes.
     * @param {number} address
     * @param {number} count
     */
    function areaOf(address, count) {
        const sector = Math.floor(address / SECTOR_BYTES), start = address / SECTOR_BYTES - sector;
        const x = PICTURE_LEFT + (sectors.indexOf(sector) + 0.5) * pitch - width / 2;
        const share = Math.min(count / SECTOR_BYTES, 1 - start);
        return isUpright ? {x, y: TOP + start * height, width, height: share * height} :
                           {x: x + start * width, y: TOP, width: share * width, height};
    }

    /** @param {LaneAddress} access */
    function drawAccess({lane, address}) {
        const area = areaOf(address, event.bytes);
        const line = lineFrom(lane, area.x + area.width / 2, TOP, {followed: lane === followed});
        return [line, svg("rect", {class: "used", ...area})];
    }

    const outlines = sectors.map(sector => areaOf(sector * SECTOR_BYTES, SECTOR_BYTES));
    const used = `${bytes} of ${plural(sectors.length * SECTOR_BYTES, "byte")}`;
    const summary = "Each box below is a sector: 32 bytes that memory moves as a whole. " +
        `The filled parts are what the lanes asked for: ${used}.`;
    return picture(summary, TOP + height + 2, [
        laneBoxes("lane", event.lanes, 1),
        rowLabel("sector", TOP + 2),
        addressesOf(event, array).map(drawAccess),
        outlines.map(area => svg("rect", {class: "sector", ...area})),
    ]);
}

/**
 * @param {AccessEvent} event
 * @param {RecordedMemory} array
 */
function bankPicture(event, array) {
    const TOP = 18, PITCH = 18, MOST_ROWS = 8;
    const {fetches, passes} = bankCost(event, array);
    const rows = passes <= MOST_ROWS ? upTo(passes) : [...upTo(4), -1, passes - 1];

    /**
     * @param {number} pass -1 for those that are left out.
     * @param {number} row
     */
    function drawPass(pass, row) {
        const y = TOP + row * PITCH,
              served = fetches.filter(fetch => fetch.pass === (pass < 0 ? row : pass));
        if (pass < 0) {
            return [
                rowLabel("⋮", y),
                served.map(({bank}) => svg("text", {x: middleOf(bank), y: y + 12}, "⋮"))
            ];
        }
        const drawn = served.map(({bank, width, isLate, lanes}) => {
            const place = {class: "minor", x: middleOf(bank + (width - 1) / 2), y: y + 12};
            const text = svg("text", place, lanes[0], lanes.length > 1 && "+");
            return [box(isLate ? "late" : "lane", bank, y, width), text];
        });
        return [
            rowLabel(`pass ${pass + 1}`, y), upTo(BANKS).map(bank => box("empty", bank, y)), drawn
        ];
    }

    const summary = [
        "Shared memory has 32 banks. Each box is a lane, under the bank that holds its cell.",
        fetches.some(fetch => fetch.isLate) ?
            "A box with a thick border has had to wait for a later pass." :
            "No lane has to wait for another, so there is no bank conflict.",
        fetches.some(fetch => fetch.lanes.length > 1) ?
            "Lanes that use the same cell, marked +, are served together." :
            "",
    ].join(" ");
    const banks = upTo(BANKS).map(bank => scaleNumber(bank, middleOf(bank), 12));
    return picture(
        summary, TOP + rows.length * PITCH + 2, [rowLabel("bank", 0), banks, rows.map(drawPass)]);
}

/**
 * @param {ExchangeEvent} event
 * @param {number} followed
 */
function shufflePicture(event, followed) {
    const BOTTOM = 70;
    const lines = lanesIn(event.lanes).map((lane, i) => {
        const kinds = {followed: lane === followed, idle: event.sources[i] === lane};
        return lineFrom(event.sources[i], middleOf(lane), BOTTOM, kinds);
    });
    const summary =
        "Each line carries a value from the lane that offers it to the lane that gets it. No memory is used.";
    return picture(
        summary, BOTTOM + LANE_HEIGHT + 2,
        [laneBoxes("offers", event.lanes, 1), laneBoxes("gets", event.lanes, BOTTOM), lines]);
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
        const first = array.cellName(array.cellAt(event.offsets[0])) +
            (new Set(event.offsets).size > 1 ? "…" : "");
        return [{
            event,
            label: `${event.kind} ${first}: ${plural(cost.count, cost.unit)}`,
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
