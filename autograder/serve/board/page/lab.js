// What the staff's page knows of the lab, and what follows from it: who is stuck, and why.
"use strict";

const STUCK_SECONDS = 5 * 60;
// One `make grade` may cover several exercises, whose results then come close together.
const MOVED_ON_SECONDS = 2 * 60;

/** @type {Record<string, {sign: string, words: string, tone: string}>} */
const STATUSES = {
    "passed": {sign: "✓", words: "passed", tone: "good"},
    "probably-slow": {sign: "~", words: "passed, probably slow", tone: "good"},
    "slow": {sign: "S", words: "slow", tone: "slow"},
    "build-error": {sign: "B", words: "build error", tone: "bad"},
    "wrong": {sign: "W", words: "wrong", tone: "bad"},
    "unsafe": {sign: "U", words: "unsafe", tone: "bad"},
    "crashed": {sign: "C", words: "crashed", tone: "bad"},
    "timeout": {sign: "T", words: "timeout", tone: "bad"},
    "not-run": {sign: "?", words: "not run", tone: "plain"},
};

const lab = {
    /** @type {Roster} */
    roster: {title: "", parts: [], students: [], slots: 0, sitting: 0},
    rosterTag: "",
    /** @type {Map<number, Student>} In the order of their names. */
    students: new Map(),
    /** @type {Set<string>} */
    exercises: new Set(),
    /** @type {Map<number, Map<string, Work>>} By student and exercise. */
    work: new Map(),
    serial: 0,
    /** @type {Hand[]} */
    hands: [],
    /** @type {BoardNews["queue"]} */
    queue: {requests: [], waiting: 0},
    busiest: "",
    now: 0,
};

/** @param {Student} student */
function nameOf(student) {
    return student.name || student.label;
}

/** @param {BoardNews} news */
function learn(news) {
    if (news.roster) {
        const order = new Intl.Collator(undefined, {numeric: true});
        news.roster.students.sort((a, b) => order.compare(nameOf(a), nameOf(b)));
        lab.roster = news.roster;
        lab.students = new Map(news.roster.students.map(student => [student.id, student]));
        lab.exercises = new Set(news.roster.parts.flatMap(part => part.exercises));
    }
    if (news.after === 0) {
        lab.work.clear();
    }
    for (const work of news.work) {
        const theirs = lab.work.get(work.student) ?? new Map();
        lab.work.set(work.student, theirs.set(work.exercise, work));
    }
    const {now, serial, hands, queue, busiest} = news;
    Object.assign(lab, {now, serial, hands, queue, busiest, rosterTag: news.roster_tag});
}

/** @param {number} student The latest comes first. */
function workOf(student) {
    return [...lab.work.get(student)?.values() ?? []]
        .filter(work => lab.exercises.has(work.exercise))
        .sort((a, b) => b.serial - a.serial);
}

/** @param {number} student What they are working on now. Nothing, if they have left. */
function presentWorkOf(student) {
    const all = workOf(student);
    return all.filter(work => lab.now - work.tried_at < lab.roster.sitting &&
                              all[0].tried_at - work.tried_at < MOVED_ON_SECONDS);
}

/** @param {number} student The present work that has been failing for longest, if for long. */
function stuckWorkOf(student) {
    return presentWorkOf(student)
        .filter(work => lab.now - (work.failing_since ?? lab.now) >= STUCK_SECONDS)
        .sort((a, b) => Number(a.failing_since) - Number(b.failing_since))
        .find(Boolean);
}

/** @param {number} student */
function raisedHandOf(student) {
    return lab.hands.find(hand => hand.student === student && !hand.is_lowered);
}

/** @param {string} cause Without the numbers and names that differ from student to student. */
function inGeneral(cause) {
    return cause.replace(/(["'‘])[A-Za-z_]\w*(["'’])/g, "$1…$2")
        .replace(/\b\d+(\.\d+)?(e[-+]?\d+)?\b/g, "…");
}

/** The present work that has a cause, grouped by exercise and cause. The largest group is first. */
function commonCauses() {
    /** @type {Map<string, Work[]>} */
    const groups = new Map();
    for (const work of [...lab.students.keys()].flatMap(presentWorkOf)) {
        if (work.cause) {
            const key = `${work.exercise} ${inGeneral(work.cause)}`;
            groups.set(key, [...groups.get(key) ?? [], work]);
        }
    }
    return [...groups]
        .sort(([keyA, a], [keyB, b]) => b.length - a.length || keyA.localeCompare(keyB))
        .map(([key, group]) => ({
                 key,
                 exercise: group[0].exercise,
                 cause: group.every(work => work.cause === group[0].cause)
                            ? group[0].cause
                            : inGeneral(group[0].cause),
                 students: group.map(work => work.student),
             }));
}

/** @param {number} since How long ago that was, by the server's clock. */
function timeSince(since) {
    const seconds = Math.max(0, Math.floor(lab.now - since));
    const minutes = Math.floor(seconds / 60), hours = Math.floor(minutes / 60);
    if (hours >= 24) {
        return counted(Math.floor(hours / 24), "day");
    }
    return hours ? `${hours} h ${minutes % 60} min` : minutes ? `${minutes} min` : `${seconds} s`;
}

/** @param {number} since Gives an element in which advanceClocks shows the time since then. */
function clock(since) {
    const element = make("span.clock", timeSince(since));
    element.dataset.since = String(since);
    return element;
}

function advanceClocks() {
    for (const element of document.querySelectorAll("span.clock")) {
        const span = /** @type {HTMLElement} */ (element);
        setText(span, timeSince(Number(span.dataset.since)));
    }
}

/** @param {string} status */
function statusBadge(status) {
    return make(`span.badge.${STATUSES[status].tone}`, STATUSES[status].words);
}
