// One student's latest code and diagnosis, in a dialog that follows their later results.
"use strict";

/** What the dialog is about. `serial` is that of the result whose code has been asked for. */
const opened = {
    student: 0,
    exercise: "",
    serial: 0
};

function studentDialog() {
    return /** @type {HTMLDialogElement} */ (byId("student"));
}

/** @param {Answer|null} answer */
function drawAnswer(answer) {
    const diagnosis = answer?.diagnosis ?? "";
    // Compilers and checkers name a line as file:12 or file(12).
    const file = answer?.file.split("/").pop();
    const named =
        file ? diagnosis.split(file).map(rest => Number(/^[:(](\d+)/.exec(rest)?.[1])) : [];
    const lines = answer ? answer.code.replace(/\r?\n$/, "").split(/\r?\n/) : [];
    const code = document.createDocumentFragment();
    lines.forEach((line, i) => code.append(make(named.includes(i + 1) ? "li.named" : "li", line)));
    setText(byId("diagnosis"), diagnosis);
    byId("code").replaceChildren(code);
}

/** @param {Work} work */
async function fetchAnswer({student, exercise, serial}) {
    opened.serial = serial;
    const query = new URLSearchParams({student: String(student), exercise});
    const answer = await callServer(`api/board/answer?${query}`).catch(describeTrouble);
    if (opened.serial !== serial) {
        return;
    }
    if (typeof answer === "string") {
        opened.serial = 0; // so that it is asked for again with the next news
        drawAnswer({file: "", diagnosis: answer, code: ""});
    } else {
        drawAnswer(answer);
    }
}

/** @param {Work} work */
function drawResultLine(work) {
    const where = work.graded_here ? "graded by the server" : "as the student's machine reports";
    const streak = make("span");
    if (work.failed_tries > 1 && lab.now - work.tried_at < lab.roster.sitting) {
        streak.append(" Failing for ", clock(Number(work.failing_since)),
                      `, over ${work.failed_tries} tries.`);
    }
    const earlier = work.has_passed && STATUSES[work.status].tone !== "good";
    return make("p", statusBadge(work.status), " ", clock(work.tried_at), ` ago, ${where}.`, streak,
                earlier ? " An earlier version passed." : "");
}

/** @param {Student} student */
function drawNickname({id, nickname, is_barred}) {
    const change = () => tellServer("api/board/projector", {student: id, barred: !is_barred});
    return make("p.with-action",
                is_barred ? make("span", "Taken off the projector.")
                          : make("span", "On the projector as ", make("bdi", nickname), "."),
                button("button.action", change, is_barred ? "Allow back" : "Take off"));
}

/** @param {Hand} hand */
function drawOwnHand(hand) {
    const words = make("span", make("span.badge.hand", "hand"), " raised ", clock(hand.raised_at),
                       " ago ", hand.note && make("q", hand.note));
    return make(hand.is_lowered ? "p.with-action.lowered" : "p.with-action", words,
                handButton(hand));
}

/** @param {number} student */
function drawTabs(student) {
    const tabs = [...lab.exercises].flatMap(exercise => {
        const status = lab.work.get(student)?.get(exercise)?.status;
        return status ? {student, exercise, status, isOpen: exercise === opened.exercise} : [];
    });
    drawList(byId("tabs"), tabs, ({exercise, status, isOpen}) => {
        const {sign, tone} = STATUSES[status];
        const choose = () => {
            openStudent(student, exercise);
            focusOpenTab();
        };
        const tab = button("button.tab", choose, make(`span.sign.${tone}`, sign), exercise);
        tab.setAttribute("aria-pressed", String(isOpen));
        return tab;
    });
}

function focusOpenTab() {
    const tab = /** @type {HTMLElement|null} */ (document.querySelector(".tab[aria-pressed=true]"));
    tab?.focus();
}

function drawStudent() {
    const student = lab.students.get(opened.student);
    if (!student || !studentDialog().open) {
        studentDialog().close();
        return;
    }
    opened.exercise ||= (stuckWorkOf(student.id) ?? workOf(student.id)[0])?.exercise ?? "";
    const work = lab.work.get(student.id)?.get(opened.exercise);
    setText(byId("student-name"), nameOf(student));
    setText(byId("student-label"), student.label === nameOf(student) ? "" : student.label);
    drawList(byId("student-hand"), lab.hands.filter(hand => hand.student === student.id),
             drawOwnHand);
    drawList(byId("student-nickname"), student.nickname || student.is_barred ? [student] : [],
             drawNickname);
    drawTabs(student.id);
    drawList(byId("result"), work ? [work] : [], drawResultLine);
    setText(byId("no-result"),
            work ? "" : `No result yet for ${opened.exercise || "any exercise"}.`);
    if (work && work.serial !== opened.serial) {
        fetchAnswer(work);
    }
}

/**
 * @param {number} student
 * @param {string} exercise "" for the one that they are stuck on, or else their latest.
 */
function openStudent(student, exercise) {
    Object.assign(opened, {student, exercise, serial: 0});
    drawAnswer(null);
    if (!studentDialog().open) {
        studentDialog().showModal();
    }
    drawStudent();
    document.querySelector(".tab[aria-pressed=true]")?.scrollIntoView({block: "nearest"});
}

function prepareStudentDialog() {
    byId("close").addEventListener("click", () => studentDialog().close());
    studentDialog().addEventListener("click", event => {
        if (event.target === studentDialog()) { // which only its backdrop is
            studentDialog().close();
        }
    });
}
