// The table of students by exercises.
"use strict";

const MOST_COLUMNS_BESIDE_LISTS = 9;

/** @type {{key: string, words: string}|null} The table lists only those who have this cause. */
let chosenCause = null;

/**
 * @param {string} key
 * @param {string} words
 */
function showOnlyCause(key, words) {
    chosenCause = {key, words};
    drawBoard();
    byId("class").scrollIntoView({block: "nearest"});
}

/**
 * @param {Student} student
 * @param {string[]} exercises
 */
function rowOf(student, exercises) {
    const theirs = lab.work.get(student.id), stuck = stuckWorkOf(student.id);
    return {
        id: student.id,
        name: nameOf(student),
        hasHandUp: Boolean(raisedHandOf(student.id)),
        isHere: presentWorkOf(student.id).length > 0,
        stuckSince: stuck?.failing_since ?? null,
        passed: exercises.filter(exercise => theirs?.get(exercise)?.has_passed).length,
        cells: exercises.map(exercise => ({
                                 exercise,
                                 status: theirs?.get(exercise)?.status,
                                 isStuck: stuck?.exercise === exercise,
                             })),
    };
}

/** @typedef {ReturnType<typeof rowOf>} Row */

/** @type {Record<string, (a: Row, b: Row) => number>} Ties stay in the order of names. */
const ORDERS = {
    name: () => 0,
    need: (a, b) => Number(b.hasHandUp) - Number(a.hasHandUp) ||
                    (a.stuckSince ?? lab.now) - (b.stuckSince ?? lab.now) ||
                    Number(b.isHere) - Number(a.isHere) || a.passed - b.passed,
    progress: (a, b) => b.passed - a.passed,
};

/**
 * @param {Row} row
 * @param {Row["cells"][0]} cell
 */
function drawCell(row, {exercise, status, isStuck}) {
    if (!status) {
        return make("td");
    }
    const {sign, words, tone} = STATUSES[status];
    const opener = button(`button.sign.${tone}${isStuck ? ".stuck" : ""}`,
                          () => openStudent(row.id, exercise), sign);
    opener.title = `${exercise}: ${words}${isStuck ? ", stuck" : ""}`;
    opener.setAttribute("aria-label", opener.title);
    opener.tabIndex = -1; // the keyboard reaches every exercise through the student's name
    return make("td", opener);
}

/** @param {Row} row */
function drawRow(row) {
    const opener = button("button.name", () => openStudent(row.id, ""),
                          row.hasHandUp && make("span.badge.hand", "hand"), make("bdi", row.name));
    opener.title = row.name;
    const name = make("th", opener);
    name.setAttribute("scope", "row");
    return make(row.isHere ? "tr" : "tr.away", name, ...row.cells.map(cell => drawCell(row, cell)));
}

/** @param {string} words In lower case and without accents, so that a search finds them. */
function searchable(words) {
    return words.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** @param {Student} student */
function fitsSearch(student) {
    const names = searchable(`${student.name} ${student.label} ${student.nickname ?? ""}`);
    return searchable(field("search").value).split(/\s+/).every(word => names.includes(word));
}

function listedStudents() {
    const affected = chosenCause && commonCauses().find(group => group.key === chosenCause?.key);
    return lab.roster.students.filter(
        student =>
            fitsSearch(student) && (!chosenCause || affected?.students.includes(student.id)));
}

/** @param {string[]} exercises */
function drawColumnHeads(exercises) {
    const passed =
        exercises.map(exercise => lab.roster.students
                                      .filter(({id}) => lab.work.get(id)?.get(exercise)?.has_passed)
                                      .length);
    drawList(byId("exercise-names"), ["", ...exercises],
             name => name ? make("th", make("span", name)) : make("th", "Student"));
    drawList(byId("exercise-totals"), ["Have passed", ...passed],
             total => make(typeof total === "string" ? "th" : "td", String(total)));
}

function drawGrid() {
    const {exercises} = offerParts(lab.roster.parts, lab.busiest);
    const rows = listedStudents().map(student => rowOf(student, exercises));
    drawColumnHeads(exercises);
    drawList(byId("rows"), rows.sort(ORDERS[field("order").value]), drawRow);
    byId("nobody").hidden = rows.length > 0;
    byId("cause-filter").hidden = !chosenCause;
    setText(byId("chosen-cause"), chosenCause?.words ?? "");
    byId("panels").classList.toggle("wide-table", exercises.length > MOST_COLUMNS_BESIDE_LISTS);

    const here = lab.roster.students.filter(({id}) => presentWorkOf(id).length > 0).length;
    setText(byId("class-summary"), `${here} of ${lab.students.size} active in the last hour`);
}

function prepareGrid() {
    const stuck = make("li", make("span.sign.bad.stuck", "W"), " stuck");
    byId("legend").append(
        ...Object.values(STATUSES).map(
            ({sign, words, tone}) => make("li", make(`span.sign.${tone}`, sign), ` ${words}`)),
        stuck);
    onChoosingPart(drawBoard);
    byId("search").addEventListener("input", drawBoard);
    byId("order").addEventListener("change", drawBoard);
    byId("clear-cause").addEventListener("click", () => {
        chosenCause = null;
        drawBoard();
    });
}
