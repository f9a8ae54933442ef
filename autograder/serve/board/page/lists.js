// The board's four lists: raised hands, who is stuck, the commonest causes and the queue.
"use strict";

const ROWS_AT_FIRST = 5;

/** @type {Set<string>} The lists that show all their rows. */
const unfolded = new Set();

/**
 * @template Item
 * @param {string} id Of a section with a list, a line for when that is empty, and a button.
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} draw
 */
function drawSection(id, items, draw) {
    const [list, none, more] = ["ol", ".none", ".more"].map(
        selector => /** @type {HTMLElement} */ (byId(id).querySelector(selector)));
    drawList(list, unfolded.has(id) ? items : items.slice(0, ROWS_AT_FIRST), draw);
    none.hidden = items.length > 0;
    more.hidden = items.length <= ROWS_AT_FIRST;
    setText(more, unfolded.has(id) ? "Show fewer" : `Show all ${items.length}`);
    more.onclick = () => {
        if (!unfolded.delete(id)) {
            unfolded.add(id);
        }
        drawBoard();
    };
}

/** @param {number} id */
function nameWithId(id) {
    const student = lab.students.get(id);
    return student ? nameOf(student) : "No longer on the roster";
}

/**
 * @param {Child} name
 * @param {number} since
 */
function headline(name, since) {
    return make("span.headline", make("b", name), clock(since));
}

/** @param {{student: number, is_lowered: Flag}} hand */
function handButton({student, is_lowered}) {
    return button("button.action",
                  () => tellServer("api/board/hand", {student, raised: Boolean(is_lowered)}),
                  is_lowered ? "Undo" : "Lower");
}

function drawHands() {
    const hands = lab.hands.map(
        hand => ({
            ...hand,
            name: nameWithId(hand.student),
            exercise: hand.exercise || (presentWorkOf(hand.student)[0]?.exercise ?? ""),
        }));
    drawSection("hands", hands, hand => {
        const opener =
            button("button.entry", () => openStudent(hand.student, hand.exercise),
                   headline(hand.name, hand.raised_at),
                   hand.exercise && make("code", hand.exercise), hand.note && make("q", hand.note));
        return make(hand.is_lowered ? "li.lowered" : "li", opener, handButton(hand));
    });
    setText(byId("hands-count"), String(hands.filter(hand => !hand.is_lowered).length));
}

function drawStuck() {
    const stuck = [...lab.students.keys()]
                      .flatMap(student => stuckWorkOf(student) ?? [])
                      .sort((a, b) => Number(a.failing_since) - Number(b.failing_since))
                      .map(work => ({...work, name: nameWithId(work.student)}));
    drawSection("stuck", stuck, work => {
        const facts = make("span", make("code", work.exercise), " ", statusBadge(work.status), " ",
                           make("span.faint", counted(work.failed_tries, "try", "tries"),
                                work.has_passed ? ", passed earlier" : ""));
        return make("li", button("button.entry", () => openStudent(work.student, work.exercise),
                                 headline(work.name, Number(work.failing_since)), facts,
                                 make("span.faint.brief", work.cause)));
    });
    setText(byId("stuck-count"), String(stuck.length));
}

function drawCauses() {
    const causes = commonCauses().map(({key, exercise, cause, students}) =>
                                          ({key, exercise, cause, count: students.length}));
    drawSection("causes", causes, ({key, exercise, cause, count}) => {
        const title = make("span.headline", make("code", exercise),
                           make("b.amount", counted(count, "student")));
        return make("li", button("button.entry", () => showOnlyCause(key, cause), title,
                                 make("span", cause)));
    });
}

function drawQueue() {
    const {requests, waiting} = lab.queue;
    const rows = requests.map(request => ({...request, name: nameWithId(request.student)}));
    drawSection("queue", rows, row => {
        const state = row.state === "running" ? `running on ${row.station}`
                      : row.place ? `number ${row.place} in the queue`
                                  : "waiting";
        const task = row.kind === "run" ? "make run" : row.exercise;
        return make("li", button("button.entry", () => openStudent(row.student, row.exercise),
                                 headline(row.name, row.since),
                                 make("span", make("code", task), " ", make("span.faint", state))));
    });
    const running = requests.filter(request => request.state === "running").length;
    setText(byId("queue-count"), String(waiting));
    setText(byId("queue-summary"), rows.length ? `${running} running, ${waiting} waiting` : "");
    setText(byId("queue-none"),
            lab.roster.slots ? "Nothing is waiting." : "Students grade on their own machines.");
}
