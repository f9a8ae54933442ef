"""Checks the data in the pages of recording.test.sh against values that were worked by hand."""

import json
import re
import struct
import sys
import traceback
from pathlib import Path

FOLDER = Path(sys.argv[1])


def page(name):
    return (FOLDER / name / "trace.html").read_text()


def recording(name):
    return json.loads(re.search(r'id="recording"[^>]*>(.*?)</script>', page(name), re.S)[1])


def records(name, kind):
    return [record for record in recording(name)["records"] if record["record"] == kind]


def numbers(values, form):
    return [number for (number,) in struct.iter_unpack(form, bytes.fromhex("".join(values)))]


def lanes(mask):
    return "".join(str(lane) for lane in range(10) if mask >> lane & 1)


def line_of(launch, step):
    return launch["statements"][str(step["statement"])]["line"] if "statement" in step else None


def events_at(launch, line):
    steps = [step for step in launch["steps"] if line_of(launch, step) == line]
    return [event for step in steps for event in step["events"]]


def array(launch, name):
    return next(each for each in launch["arrays"] if name in (each["name"], each["outerName"]))


def check(test):
    name = test.__name__.replace("_", " ")
    try:
        test()
        print(f"ok - {name}")
    except Exception:
        print(f"not ok - {name}\n{traceback.format_exc()}")


@check
def lanes_part_and_meet_again_as_in_a_warp():
    launch = records("statements", "launch")[0]
    # Thread t goes round t times, and skips the addition in round 1. The sums are 0, 3, 3 and 8.
    steps = [f"{line_of(launch, step)}:{lanes(step['lanes'])}" for step in launch["steps"]]
    assert " ".join(steps) == (
        "12:012345 13:012345 14:012345 15:45 17:0123 "
        "18:0123 19:123 22:123 18:123 19:23 20:23 18:23 19:3 22:3 18:3 "
        "24:0123 6:0123 7:12 9:03 24:0123"
    )


@check
def a_step_has_its_cells_values_and_variables():
    launch = records("statements", "launch")[0]
    read, total = events_at(launch, 22)[2:]
    assert (read["kind"], read["offsets"], numbers(read["values"], "i")) == ("read", [8], [5])
    assert (total["name"], numbers(total["values"], "i")) == ("sum", [8])
    (write,) = events_at(launch, 24)
    assert (write["offsets"], numbers(write["values"], "i")) == ([0, 4, 8, 12], [0, 3, 3, 4])
    (parameter,) = events_at(launch, 12)
    assert (parameter["name"], numbers(parameter["values"], "i")) == ("n", [4] * 6)


@check
def an_array_has_its_contents_and_its_writers():
    launch = records("statements", "launch")[0]
    (source,), (target,) = array(launch, "in")["rows"], array(launch, "out")["rows"]
    assert numbers(source["before"], "i") == [3, 100, 5, 7] and "after" not in source
    assert (source["unset"], target["unset"]) == (0, 0b11111)
    assert (target["threads"], target["lines"]) == ([0, 1, 2, 3, -1], [24, 24, 24, 24, 0])


@check
def shared_arrays_have_their_types_and_shapes():
    launch = records("statements", "launch")[1]
    keys = ("space", "type", "cellBytes", "columns", "bytes")
    assert [array(launch, "grid")[key] for key in keys] == ["shared", "f", 4, 4, 32]
    assert [array(launch, "room")[key] for key in keys] == ["shared", "f", 8, 0, 64]
    assert numbers(events_at(launch, 31)[0]["values"], "f") == [t + 0.5 for t in range(8)]


@check
def barriers_shuffles_atomics_and_vectors_are_recorded():
    launch = records("statements", "launch")[1]
    opening = [i for i, step in enumerate(launch["steps"]) if step.get("opensBarrier")]
    assert [launch["steps"][i - 1]["waiting"] for i in opening] == [0xFF]
    shuffle = events_at(launch, 34)[0]
    assert shuffle["sources"] == [1, 0, 3, 2, 5, 4, 7, 6]
    assert numbers(shuffle["values"], "i") == [10, 0, 30, 20, 50, 40, 70, 60]
    (atomic,) = events_at(launch, 35)
    assert numbers(atomic["before"], "I") == [0, 10, 10, 40, 60, 110, 150, 220]
    assert numbers(atomic["values"], "I") == [10, 10, 40, 60, 110, 150, 220, 280]
    copy = {event["kind"]: numbers(event["values"], "f") for event in events_at(launch, 37)}
    assert copy == {"read": [1, 2, 3, 4], "write": [1, 2, 3, 4]}


@check
def marking_the_statements_changes_no_result():
    # a goes 3, 4, 8, 16, 18, and local[3] is 8: so 2 * 18 + 2 + 8.
    assert recording("statements")["printed"] == "280 and 46"
    assert not records("statements", "finding")


@check
def the_source_stays_text():
    assert "</script><b>" in recording("statements")["source"]
    assert "<b>" not in page("statements")


@check
def a_late_race_is_recorded_in_a_page_under_5_MB():
    assert len(page("large").encode()) < 5_000_000
    (finding,) = records("large", "finding")
    rivals = [(each["block"], each["thread"], each["line"]) for each in finding["race"]["rivals"]]
    assert rivals == [(6, 5, 8), (6, 127, 10)]
    launch = records("large", "launch")[-1]
    step = launch["steps"][finding["step"]]
    assert (launch["number"], step["block"], line_of(launch, step)) == (11, 6, 10)
    assert step["followsGap"] and records("large", "more_launches")
    # Thread 5's write in the last round is kept too, since it is to the same cell.
    writes = [event for event in events_at(launch, 8) if event["kind"] == "write"]
    assert any(numbers(event["values"], "i")[5] == 5 + 149 for event in writes)


@check
def an_endless_loop_ends_in_a_limit():
    assert [each["severity"] for each in records("endless", "finding")] == ["limit"]
    assert records("endless", "launch")[0]["hasGaps"]


@check
def a_wrong_number_has_its_expected_value_and_its_writer():
    assert recording("multiply")["label"] == "n = 33"
    (launch,), (wrong,) = records("multiply", "launch"), records("multiply", "wrong")
    (p,), (q,) = (numbers(array(launch, name)["rows"][1]["before"], "d") for name in "pq")
    (number,) = wrong["numbers"]
    assert (wrong["name"], wrong["count"], number["cell"]) == ("r", 1, 32)
    assert abs(float(number["expected"]) - p * q) <= 1e-14 * abs(p * q)
    assert abs(float(number["got"]) - (p + q)) <= 1e-14 * (abs(p) + abs(q))
    assert array(launch, "r")["rows"][1]["threads"] == [32]


@check
def blocks_that_are_not_followed_still_have_their_writers():
    (launch,) = records("sized", "launch")
    assert {step["block"] for step in launch["steps"]} == {0, 1, 2, 6}
    assert [t for row in array(launch, "r")["rows"] for t in row["threads"]] == list(range(200))


@check
def a_right_answer_is_shown_with_full_warps():
    assert recording("right")["label"] == "rows = 130, cols = 67"


@check
def an_unused_read_of_unset_memory_is_a_warning_as_under_make_run():
    findings = [(each["line"], each["severity"]) for each in records("unused", "finding")]
    assert findings == [(23, "warning"), (12, "warning")]
    assert len(records("unused", "launch")) == 3


def spans(region, kind):
    return [span for span in records("threads", "region")[region]["spans"] if span["kind"] == kind]


def length(span):
    return span["end"] - span["start"]


@check
def a_static_loop_leaves_one_thread_waiting():
    first, second, third, fourth = spans(0, "iterations")
    assert [span["thread"] for span in (first, second, third, fourth)] == [0, 0, 1, 1]
    (wait,) = spans(0, "barrier")
    assert (wait["thread"], wait["start"], wait["end"]) == (1, fourth["end"], second["end"])
    assert 9 < length(first) / length(third) < 10


@check
def a_dynamic_loop_gives_each_chunk_to_the_thread_that_is_free():
    threads = {span["first"]: span["thread"] for span in spans(1, "iterations")}
    assert threads[0] != threads[1] == threads[2] == threads[3]


@check
def threads_queue_at_a_lock():
    held = sorted((span["start"], span["end"]) for span in spans(2, "lock"))
    assert len(held) == 3 and held[0][1] == held[1][0] and held[1][1] == held[2][0]
    visit = held[0][1] - held[0][0]
    assert sorted(map(length, spans(2, "lock wait"))) == [visit, 2 * visit]


@check
def many_iterations_are_joined_and_none_is_lost():
    joined = spans(3, "iterations") + spans(3, "mixed")
    assert 20 < len(joined) <= 2 * 140
    for thread in (0, 1):
        assert max(s["first"] + s["count"] for s in joined if s["thread"] == thread) == 2500


@check
def an_openmp_race_has_the_times_of_both_accesses():
    (finding,) = [each for each in records("threads", "finding") if "rivals" in each]
    for rival in finding["rivals"]:
        own = [span for span in spans(0, "iterations") if span["thread"] == rival["thread"]]
        assert rival["line"] == 16 and own[0]["start"] <= rival["time"] <= own[-1]["end"]
