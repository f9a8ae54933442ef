// The data of a replay, as docs/replay.md describes it, and what the page's scripts pass round.

type NumberType = "u" | "i" | "f" | ""; // unsigned, signed, floating point, not known
type Content = Node | string | number | false | null | undefined | Content[];

interface Recording {
    title: string;
    path: string;
    label: string | null;
    verdict: string | null;
    blamedLine: number; // by the verdict, or 0
    source: string;
    printed: string;
    records: {record: string}[];
}

// 32 cells. Values are bytes in hex; `unset` has a bit for each cell.
interface RowRecord {
    first: number;
    before: string;
    unset: number;
    after?: string;
    threads?: number[];
    lines?: number[];
    times?: number[];
}

interface ArrayRecord {
    name: string | null;
    outerName: string | null;
    space: "global" | "shared" | "constant" | "host";
    bytes: number;
    type: NumberType;
    cellBytes: number;
    columns: number;
    alignment: number;
    isTouched: boolean;
    rows: RowRecord[];
}

// An event's lists have an item for each lane of its mask.
interface AccessEvent {
    kind: "read" | "write" | "atomic";
    array: number;
    bytes: number;
    lanes: number;
    unset: number;
    offsets: number[];
    values: string[];
    before?: string[];
}

interface VariableEvent {
    kind: "variable";
    name: string;
    type: NumberType;
    lanes: number;
    values: string[];
}

interface ExchangeEvent {
    kind: "exchange";
    call: number;
    type: NumberType;
    lanes: number;
    sources: number[];
    before: string[];
    values: string[];
}

type WarpEvent = AccessEvent | VariableEvent | ExchangeEvent;

interface Statement {
    kind: "plain" | "branch" | "loop" | "start";
    line: number;
    lastLine: number;
}

// A step that opens a barrier or ends the launch has no warp of its own, and no events.
interface Step {
    block: number;
    warp: number;
    statement: number;
    depth: number;
    lanes: number;
    waiting: number;
    live: number;
    events: WarpEvent[];
    continues?: boolean;
    followsGap?: boolean;
    hasMoreEvents?: boolean;
    opensBarrier?: boolean;
    endsLaunch?: boolean;
}

interface LaunchRecord {
    number: number;
    kernel: string;
    line: number;
    grid: number[];
    block: number[];
    statements: Record<number, Statement>;
    steps: Step[];
    arrays: ArrayRecord[];
    hasGaps: boolean;
}

interface Rival {
    block: number;
    thread: number;
    line: number;
    writes: boolean;
    time?: number; // in a parallel region
}

interface FindingRecord {
    kind: string;
    severity: "fault" | "warning" | "limit";
    line: number;
    message: string;
    launch?: number;
    region?: number;
    rivals?: Rival[];
    step?: number;
    thread?: number;
    race?: {array: number, offset: number, rivals: Rival[]};
}

// A stretch of one thread's time in a parallel region. Short ones may have been joined.
interface Span {
    thread: number;
    kind: "work" | "iterations" | "block" | "task" | "lock" | "lock wait" | "barrier" | "task wait" | "mixed";
    start: number;
    end: number;
    line: number;
    waited: number;
    lockWaited: number;
    // For iterations: which of the thread's loops, and how `first` counts.
    loop: number;
    counted: "in loop" | "in run" | "in thread";
    first: number;
    count: number;
    touches: {array: number, writes: boolean, first: number, last: number}[];
}

interface RegionRecord {
    number: number;
    line: number;
    spans: Span[];
    arrays: ArrayRecord[];
}

interface WrongRecord {
    name: string;
    count: number;
    numbers: {cell: number, got: string, expected: string}[];
}

// One thread's access to one cell.
interface CellAccess {
    step: number;
    kind: "read" | "write" | "atomic";
    block: number;
    thread: number;
    line: number;
    value: string | null | undefined; // null if it is unset, undefined if it is not known
}

// A launch or a parallel region, as the player sees it.
interface Scene {
    label: string;
    length: number;
    moves: {name: string, key: string, stopsAt: (step: number) => boolean}[];
    memory: RecordedMemory[];
    lineNotes: Map<number, Content[]>;
    linesAt(step: number): [number, number] | null;
    blockAt(step: number): number;
    threadName(block: number, thread: number): string;
    threadOf(numberInGrid: number): [number, number];
    caption(step: number): Content;
    drawStep(step: number, player: Player): Content;
    drawOverview(step: number, player: Player): Content;
}

interface Place {
    scene?: Scene;
    step?: number;
    thread?: number;
    event?: WarpEvent;
    cell?: [RecordedMemory, number];
}

// Something that the page invites the student to look at.
interface Sight extends Place {
    tone: "fault" | "slow" | "plain";
    label: string;
    explain(player: Player): Content;
    badges?: [number, string][]; // on lines of the source
    missingAfter?: number;       // the line after which a barrier is missing
    flagged?: [RecordedMemory, number];
}
