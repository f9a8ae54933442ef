"""What `make debug` loads into gdb, so that a student sees their own code and not the tests.

The test program, the simulator and the race checker each call an empty function, debugger_sees_...,
at the moments that matter here. The breakpoints on those are hidden from the student. A simulated
run always takes the same course, so an earlier moment is reached by running the program again.
"""

import json
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import gdb
from gdb.FrameDecorator import FrameDecorator

SESSION = json.loads(Path(os.environ["WORKBOOK_DEBUG_SESSION"]).read_text("utf-8"))
SOURCE: str = SESSION["source"]

Index = tuple[int, ...]  # x, y and z

SETTINGS = """\
set pagination off
set confirm off
set auto-load python-scripts off
set startup-with-shell off
set breakpoint pending on
set print thread-events off
set print inferior-events off
set print frame-arguments scalars
skip -gfi autograder/*/*
skip -gfi autograder/*/*/*
skip -gfi autograder/*/*/*/*
skip -gfi autograder/*/*/*/*/*
skip -rfu ^__(asan|ubsan|sanitizer)
unset environment"""

COMMANDS = """\
  next, step, continue    one line; into a call; on to the next stop
  print x, info locals    one variable; all of them.  print p[0]@8 shows 8 elements
  break 12 if i == 5      stop at line 12 when a condition holds
  restart                 start again, at the first line of your function
"""

CUDA_COMMANDS = """\
  kernel 5 1              start again, at the kernel's first line in thread 5 of block 1
  break 12 if threadIdx.x == 5 && blockIdx.x == 1
"""


def quietly(command: str) -> None:
    gdb.execute(command, to_string=True)


def is_running() -> bool:
    return bool(gdb.selected_inferior().pid)


def records_in(path: str, kind: str) -> list[dict[str, Any]]:
    lines = Path(path).read_text("utf-8").splitlines() if Path(path).exists() else []
    return [record for record in map(json.loads, lines) if record["record"] == kind]


# Where the program is ----------------------------------------------------------------------------


def frames() -> Iterator[Any]:
    frame = gdb.newest_frame()
    while frame:
        yield frame
        frame = frame.older()


def is_students(frame: Any) -> bool:
    table = frame.find_sal().symtab
    return bool(table) and table.filename == SOURCE


def students_frame() -> Any:
    return next(filter(is_students, frames()), None)


def is_kernel(frame: Any) -> bool:
    """The simulator makes a kernel's body a lambda, which run_body calls."""
    return bool(frame.older()) and "simulator::run_body" in (frame.older().name() or "")


def index_in(name: str) -> Index:
    """Read by address, since an answer that never uses the variable does not declare it."""
    return tuple(int(gdb.parse_and_eval(f"((unsigned *)&{name})[{axis}]")) for axis in range(3))


def index_text(index: Index, size: Index) -> str:
    axes = 3 if size[2] > 1 else 2 if size[1] > 1 else 1
    return str(index[0]) if axes == 1 else str(index[:axes])


def running_thread() -> str:
    thread = index_text(index_in("threadIdx"), index_in("blockDim"))
    return f"thread {thread} of block {index_text(index_in('blockIdx'), index_in('gridDim'))}"


def kernel_name(frame: Any) -> str:
    match = re.search(
        r"run_body<(.*?)\(", frame.older().name().replace("(anonymous namespace)", "")
    )
    return match[1].lstrip(":") if match else "kernel"


def first_lines_of_kernels() -> set[int]:
    function = gdb.lookup_global_symbol(SESSION["function"])
    lines: dict[int, set[int]] = {}  # of each lambda, by its address
    for entry in function.symtab.linetable():
        block = gdb.block_for_pc(entry.pc)
        while block and not block.function:
            block = block.superblock
        if entry.line and block and "operator()" in block.function.name:
            lines.setdefault(block.start, set()).add(entry.line)
    # A lambda's lowest line is that of its opening brace.
    return {sorted(each)[min(1, len(each) - 1)] for each in lines.values()}


# Running to a moment -----------------------------------------------------------------------------


class Hook(gdb.Breakpoint):  # type: ignore[misc]
    """A hidden breakpoint, which stops without a word if `action` gives True."""

    def __init__(self, place: str, action: Callable[[], bool]) -> None:
        super().__init__(place, internal=True)
        self.silent = True
        self.action = action

    def stop(self) -> bool:
        return self.action()


class Run:
    """What is known of the program's present run."""

    def __init__(self) -> None:
        self.in_case = False
        self.suspects = 0  # accesses that the simulator judges only after the thread has moved on
        self.suspected_line = 0  # of the latest
        self.finding: dict[str, Any] | None = None  # that it has stopped for
        self.is_in_checker = False  # though the student is shown their own line
        self.held: list[Any] = []  # the student's breakpoints, until the case begins


class Steering:
    """While this script runs the program to a moment, the student's breakpoints wait."""

    is_on = False
    stops_at_case = False
    stops_at_findings = False
    stops_at_suspect = 0


run = Run()


def on_program_start() -> bool:
    global run
    held = [*run.held, *(each for each in gdb.breakpoints() if each.visible and each.enabled)]
    run = Run()
    run.held = [each for each in held if each.is_valid()]
    for each in run.held:
        each.enabled = False
    for path in (SESSION["records"], SESSION["reports"]):
        Path(path).unlink(missing_ok=True)
    return False


def release_breakpoints() -> None:
    for each in run.held:
        if each.is_valid():
            each.enabled = True
    run.held = []


def on_case() -> bool:
    run.in_case = True
    if not Steering.is_on:
        release_breakpoints()
    return Steering.stops_at_case


def on_suspect() -> bool:
    run.suspects += 1
    run.suspected_line = frame.find_sal().line if (frame := students_frame()) else 0
    return run.suspects == Steering.stops_at_suspect


def on_finding() -> bool:
    if not run.in_case or (Steering.is_on and not Steering.stops_at_findings):
        return False
    run.finding = records_in(SESSION["reports"], "finding")[-1]
    return True


def run_to(places: Callable[[], list[str]], holds: Callable[[], bool] = lambda: True) -> bool:
    """Starts again, and stops at one of the places in the case. False if none is reached."""
    Steering.stops_at_case = True
    quietly("run")
    Steering.stops_at_case = False
    if not is_running():
        return False
    reached: list[bool] = []

    def arrive() -> bool:
        reached.append(holds())
        return reached[-1]

    hooks = [Hook(place, arrive) for place in places()]
    quietly("continue")
    for hook in hooks:
        hook.delete()
    return any(reached)


def steer(journey: Callable[[], None]) -> None:
    Steering.is_on = True
    try:
        journey()
    finally:
        Steering.is_on = Steering.stops_at_case = Steering.stops_at_findings = False
        Steering.stops_at_suspect = 0
        run.finding = None
        release_breakpoints()
    show_place()


def go_to_function() -> None:
    run_to(lambda: [f"-qualified -source '{SOURCE}' -function {SESSION['function']}"])


def go_to_kernel(thread: Index, block: Index) -> bool:
    return run_to(
        lambda: [f"'{SOURCE}':{line}" for line in first_lines_of_kernels()],
        lambda: (
            is_kernel(gdb.newest_frame())
            and (index_in("threadIdx"), index_in("blockIdx")) == (thread, block)
        ),
    )


def go_to_start() -> None:
    if SESSION["is_cuda"] and go_to_kernel((0, 0, 0), (0, 0, 0)):
        return
    if SESSION["is_cuda"]:
        print("No kernel runs in this case, so this is the first line of your function.")
    go_to_function()


def go_to_finding() -> None:
    Steering.stops_at_findings = True
    quietly("run")
    Steering.stops_at_findings = False
    finding = run.finding
    if not is_running():
        print("This run did not show the fault again.")
        go_to_start()
    elif finding and run.suspects and finding["line"] == run.suspected_line:
        Steering.stops_at_suspect = run.suspects
        quietly("run")
    elif finding and not students_frame():
        print("No thread was running when the fault was found. This is a first visit to its line.")
        if not run_to(lambda: [f"'{SOURCE}':{finding['line']}"] if finding["line"] else []):
            go_to_start()


# What the student sees ---------------------------------------------------------------------------


def prompt(_: str) -> str:
    in_kernel = SESSION["is_cuda"] and is_running() and any(map(is_kernel, frames()))
    return f"({running_thread()}) " if in_kernel else "(gdb) "


def show_place() -> None:
    """Selects the student's innermost frame, so that `print` sees their variables."""
    if is_running() and (frame := students_frame()):
        frame.select()
        run.is_in_checker = frame != gdb.newest_frame()
        line = frame.find_sal().line
        print(f"Stopped at {SOURCE}:{line}")
        gdb.execute(f"list '{SOURCE}':{line},{line}")


def on_resume(_: Any) -> None:
    run.is_in_checker = False


def leave_checker() -> None:
    """Before a step from a fault: gdb steps in the innermost frame, whichever is selected."""
    if not (run.is_in_checker and is_running()):
        return
    frame = students_frame()
    hook = Hook(f"*{frame.pc()}", lambda: bool(gdb.newest_frame() == frame))
    Steering.is_on = True
    try:
        quietly("continue")
    finally:
        Steering.is_on = False
        hook.delete()
    if not is_running():
        print("The program cannot go on after this fault. Type `restart` to start again.")


def on_stop(event: Any) -> None:
    if Steering.is_on:
        return
    if finding := run.finding:
        print(f"{finding['file']}:{finding['line']}: {finding['message']}")
        if not students_frame():
            print("The thread had left your code by the time that this was found.")
        run.finding = None
    hooks = [each for each in getattr(event, "breakpoints", ()) if isinstance(each, Hook)]
    if hooks or (isinstance(event, gdb.SignalEvent) and not is_students(gdb.newest_frame())):
        show_place()
    elif not students_frame():
        print("This thread has come to the end of your code. Type `continue` or `restart`.")


def on_exit(_: Any) -> None:
    if Steering.is_on or not run.in_case:
        return
    if failures := records_in(SESSION["records"], "failure"):
        print(f"The case has ended: {failures[-1]['message']}")
    elif records_in(SESSION["records"], "done"):
        print("The case has ended, with the right results.")


class KernelFrame(FrameDecorator):  # type: ignore[misc]
    def function(self) -> str:
        return kernel_name(self.inferior_frame())

    def frame_args(self) -> None:
        return None


class StudentsFrames:
    """A backtrace shows only the student's functions, unless it has none."""

    name, priority, enabled = "workbook", 100, True

    def filter(self, decorated: Iterator[Any]) -> Iterator[Any]:
        every = list(decorated)
        own = [each for each in every if is_students(each.inferior_frame())]
        shown = (KernelFrame(each) if is_kernel(each.inferior_frame()) else each for each in own)
        return shown if own else iter(every)


# The student's commands --------------------------------------------------------------------------


def index_from(word: str) -> Index:
    if not re.fullmatch(r"[0-9]+(,[0-9]+){0,2}", word):
        raise gdb.GdbError(f"Write a thread or a block as 5, or as 5,2 for x and y, not as {word}.")
    return (*map(int, word.split(",")), 0, 0)[:3]


class Kernel(gdb.Command):  # type: ignore[misc]
    """Start again, and stop one thread at its kernel's first line.
    Usage: kernel [THREAD [BLOCK]]
    Each is a number, or x,y or x,y,z, and is 0 if it is left out."""

    def invoke(self, arguments: str, _: bool) -> None:
        self.dont_repeat()
        words = arguments.split()
        if len(words) > 2:
            raise gdb.GdbError("Give a thread and a block, as in `kernel 5 1` or `kernel 5,2 0,1`.")
        thread, block = map(index_from, [*words, "0", "0"][:2])

        def journey() -> None:
            if not go_to_kernel(thread, block):
                print("No kernel runs that thread in this case.")

        steer(journey)


class Restart(gdb.Command):  # type: ignore[misc]
    """Start again, and stop at the first line of your function."""

    def invoke(self, _: str, __: bool) -> None:
        self.dont_repeat()
        steer(go_to_function)


class Locals(gdb.Command):  # type: ignore[misc]
    """Show the variables and parameters of the selected frame, by the names that you gave them."""

    def invoke(self, _: str, __: bool) -> None:
        frame = gdb.selected_frame()
        block = frame.block()
        while block:
            for symbol in block:
                # The rewriter and g++ have variables of their own (simulator/compiler/variables.c).
                is_ours = re.search(r"^__|_image\d+$|^this$", symbol.name)
                if (symbol.is_variable or symbol.is_argument) and not is_ours:
                    print(f"{symbol.name} = {value_text(frame.read_var(symbol))}")
            block = None if block.function else block.superblock


def value_text(value: Any) -> str:
    try:
        return str(value.referenced_value() if value.type.code == gdb.TYPE_CODE_REF else value)
    except gdb.MemoryError:
        return "<no thread has passed its declaration yet>"


def add_hooks() -> None:
    Hook("kit_run_test", on_program_start)
    Hook("debugger_sees_case", on_case)
    Hook("debugger_sees_finding", on_finding)
    Hook("debugger_sees_suspect", on_suspect)
    for report in ("__asan_on_error", "__ubsan_on_report"):
        Hook(report, lambda: run.in_case)


def begin() -> None:
    for command in SETTINGS.splitlines():
        quietly(command)
    for variable in SESSION["environment"]:
        quietly(f"set environment {variable}")
    quietly("python add_hooks()")  # gdb would list those whose libraries are not loaded yet
    gdb.prompt_hook = prompt
    gdb.events.stop.connect(on_stop)
    gdb.events.cont.connect(on_resume)
    for command in ("next", "step", "until", "finish"):
        gdb.execute(f"define hook-{command}\npython leave_checker()\nend")
    gdb.events.exited.connect(on_exit)
    gdb.frame_filters[StudentsFrames.name] = StudentsFrames()
    Restart("restart", gdb.COMMAND_RUNNING)
    if SESSION["is_cuda"]:
        Kernel("kernel", gdb.COMMAND_RUNNING)
        Locals("info locals", gdb.COMMAND_STACK)
    print(COMMANDS + (CUDA_COMMANDS if SESSION["is_cuda"] else ""))
    steer(go_to_finding if SESSION["has_finding"] else go_to_start)
