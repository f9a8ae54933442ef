// What the server sends the two pages. Times are its own, in seconds since 1970.

/** SQLite's true and false. */
type Flag = 0 | 1;

/** A lab, a chapter, or the whole course. */
interface Part {
    name: string;
    title: string;
    exercises: string[];
}

interface Student {
    id: number;
    /** As in tokens.csv. */
    label: string;
    name: string;
    nickname: string | null;
    is_barred: Flag;
}

interface Roster {
    title: string;
    parts: Part[];
    students: Student[];
    /** How many requests the server can run at once. */
    slots: number;
    /** After so many seconds without a result, a student is taken to have left. */
    sitting: number;
}

/** A student's latest result on one exercise. */
interface Work {
    student: number;
    exercise: string;
    serial: number;
    status: string;
    cause: string;
    graded_here: Flag;
    tried_at: number;
    failing_since: number | null;
    failed_tries: number;
    has_passed: Flag;
}

interface Hand {
    student: number;
    exercise: string;
    note: string;
    raised_at: number;
    is_lowered: Flag;
}

interface QueuedRequest {
    id: number;
    student: number;
    kind: string;
    exercise: string;
    state: "waiting" | "running";
    station: string | null;
    place: number | null;
    since: number;
}

/** GET /api/board */
interface BoardNews {
    now: number;
    roster_tag: string;
    roster?: Roster;
    busiest: string;
    /** `work` has the results with a serial number above this, up to `serial`. */
    after: number;
    serial: number;
    work: Work[];
    hands: Hand[];
    queue: { requests: QueuedRequest[]; waiting: number };
}

/** GET /api/board/answer */
interface Answer {
    file: string;
    diagnosis: string;
    code: string;
}

/** GET /api/projector */
interface ProjectorNews {
    title: string;
    parts: Part[];
    part: string;
    started: number;
    progress: { exercise: string; passed: number; correct: number; trying: number }[];
    fastest: { exercise: string; nickname: string; speed: number }[];
    leaders: { nickname: string; passed: number }[];
}
