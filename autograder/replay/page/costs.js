// What one access by a warp costs, by the rules of the simulator's counters (docs/simulator.md).
"use strict";

const BANKS = 32, BANK_BYTES = 4;

/** @typedef {{lane: number, address: number}} LaneAddress The array starts near address 0. */

/**
 * @param {AccessEvent} event
 * @param {RecordedMemory} array
 * @returns {LaneAddress[]}
 */
function addressesOf(event, array) {
    return lanesIn(event.lanes)
        .map((lane, i) => ({lane, address: array.record.alignment + event.offsets[i]}));
}

/**
 * The sectors that a load or store of global memory touches, and the fewest that could hold its
 * bytes.
 * @param {AccessEvent} event
 * @param {RecordedMemory} array
 */
function sectorCost(event, array) {
    const addresses = [...new Set(addressesOf(event, array).map(each => each.address))];
    const touched = addresses.flatMap(address => {
        const first = Math.floor(address / SECTOR_BYTES);
        return upTo(Math.floor((address + event.bytes - 1) / SECTOR_BYTES) - first + 1)
            .map(i => first + i);
    });
    const sectors = [...new Set(touched)].sort((a, b) => a - b),
          bytes = addresses.length * event.bytes;
    const least = Math.min(Math.ceil(bytes / SECTOR_BYTES), sectors.length);
    return {
        sectors,
        bytes,
        least,
        isWasteful: sectors.length >= 2 * least && sectors.length >= least + 2
    };
}

/**
 * The passes that an access to shared memory needs. The banks serve 128 bytes in a pass, so wide
 * accesses go by half or quarter warps, and take two or four passes even without a conflict.
 * @param {AccessEvent} event
 * @param {RecordedMemory} array
 */
function bankCost(event, array) {
    const piece = event.bytes & -event.bytes;
    const unit =
        Math.max(piece === event.bytes || event.bytes > 16 ? Math.min(piece, 16) : 0, BANK_BYTES);
    const group = BANKS * BANK_BYTES / unit;
    /** @type {{bank: number, width: number, pass: number, isLate: boolean, lanes: number[]}[]} */
    const fetches = [];
    let passes = 0, least = 0;
    for (let first = 0; first < WARP_SIZE; first += group) {
        /** @type {Map<number, number[]>} */
        const words = new Map();
        addressesOf(event, array)
            .filter(({lane}) => lane >= first && lane < first + group)
            .forEach(({lane, address}) => addTo(words, Math.floor(address / unit), lane));
        const queued = upTo(group).fill(0);
        for (const [word, lanes] of words) {
            const slot = (word % group + group) % group, width = unit / BANK_BYTES;
            fetches.push({
                bank: slot * width,
                width,
                pass: passes + queued[slot],
                isLate: queued[slot] > 0,
                lanes
            });
            queued[slot]++;
        }
        passes += Math.max(...queued);
        least += Math.min(words.size, 1);
    }
    return {fetches, passes, least, isWasteful: passes > least};
}

/**
 * Atomics on one cell run one after another. This is the longest such queue.
 * @param {AccessEvent} event
 */
function longestQueue(event) {
    return Math.max(
        ...event.offsets.map(offset => event.offsets.filter(each => each === offset).length));
}

/**
 * @param {AccessEvent} event
 * @param {RecordedMemory} array
 * @returns {{unit: "turn"|"pass"|"sector", count: number, least: number, isWasteful: boolean}|null}
 */
function costOf(event, array) {
    if (event.kind === "atomic") {
        const count = longestQueue(event);
        return {unit: "turn", count, least: 1, isWasteful: count >= 8};
    }
    if (array.isShared) {
        const {passes, least, isWasteful} = bankCost(event, array);
        return {unit: "pass", count: passes, least, isWasteful};
    }
    if (array.record.space === "constant") {
        return null;
    }
    const {sectors, least, isWasteful} = sectorCost(event, array);
    return {unit: "sector", count: sectors.length, least, isWasteful};
}

/**
 * The bytes from each lane's address to the next lane's, if that is the same for most; or else 0.
 * @param {AccessEvent} event
 */
function strideOf(event) {
    const gaps = event.offsets.slice(1).map((offset, i) => offset - event.offsets[i]);
    return gaps.filter(gap => gap === gaps[0]).length > gaps.length / 2 ? Math.abs(gaps[0]) : 0;
}
