// Values are recorded as their bytes, in hex. This turns them into text.
"use strict";

/**
 * Without a type, bits that make a float of an everyday size are taken for one.
 * @param {string} hex
 * @param {NumberType} type
 * @returns {number|bigint} A number only for floating point.
 */
function decoded(hex, type) {
    const bytes = new Uint8Array(8), count = Math.min(hex.length / 2, 8);
    bytes.set(upTo(count).map(i => parseInt(hex.slice(2 * i, 2 * i + 2), 16)));
    const view = new DataView(bytes.buffer);
    const real = count === 8 ? view.getFloat64(0, true) : view.getFloat32(0, true);
    if (type === "f" || (!type && count >= 4 && Math.abs(Math.log10(Math.abs(real))) < 12)) {
        return real;
    }
    const bits = view.getBigUint64(0, true);
    return type === "u" ? bits : BigInt.asIntN(8 * count, bits);
}

/**
 * All the digits that the type holds.
 * @param {string} hex
 * @param {NumberType} type
 */
function fullText(hex, type) {
    const value = decoded(hex, type);
    return String(
        typeof value === "number" && hex.length === 8 ? Number(value.toPrecision(7)) : value);
}

/**
 * Few enough digits for a cell of a table.
 * @param {string} hex
 * @param {NumberType} type
 */
function shortText(hex, type) {
    const value = decoded(hex, type);
    if (typeof value !== "number" || !Number.isFinite(value) || value === 0) {
        return String(value).replace("Infinity", "inf");
    }
    const size = Math.abs(value);
    if (size >= 1e6 || size < 1e-3) {
        return value.toExponential(1).replace("e+", "e");
    }
    return String(Number(size >= 100 ? value.toFixed(size >= 1000 ? 0 : 1) : value.toPrecision(3)));
}
