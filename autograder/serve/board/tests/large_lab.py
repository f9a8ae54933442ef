"""Usage: large_lab.py URL OUT WORKBOOK SERVER_PID

300 students and the real book. The results are made up: stand_in/srun gives the server's own.
"""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

from lab import Lab, in_base64, press, texts
from selenium.webdriver.support.select import Select

from browser import NARROW, Browser

lab = Lab(sys.argv[1], sys.argv[2])
BOARD = f"{lab.url}/#token={lab.tokens['staff']}"
PROJECTOR = f"{lab.url}/projector#token={lab.tokens['projector']}"
HOLD = Path(os.environ["HOLD"])
MARKUP = "<img src=x onerror=alert(1)>"
GUARD = "Threads past the end wrote too. Does the kernel have a guard, if (i < n)?"
CODE = Path("solutions/01-hello/multiply.cu").read_text()
REQUEST = json.loads(
    subprocess.check_output([sys.argv[3], "request", "EX=multiply", "FROM=starter"])
)


def board():
    return lab.ask("staff", "/api/board")


def work_of(who, exercise):
    news = board()
    (student,) = (row["id"] for row in news["roster"]["students"] if row["label"] == who)
    (work,) = (w for w in news["work"] if (w["student"], w["exercise"]) == (student, exercise))
    return work


def timed(speedup):
    return {"speedup": speedup, "reference_speedup": 100}


def send_to_be_measured(who, speedup, status="passed"):
    result = {"status": status, "speed": timed(speedup)}
    return lab.ask(who, "/api/requests", {**REQUEST, "code": in_base64(json.dumps(result))})["id"]


def measure(who, speedup, status="passed"):
    path = f"/api/requests?ids={send_to_be_measured(who, speedup, status)}"
    browser.wait_until(lambda: lab.ask(who, path)["requests"][0]["state"] == "finished")


def refusal(who, path, body=None):
    status, reply = lab.call(who, path, body)
    return f"{status} {reply.get('message')}"


def reopen(*arguments, **options):
    browser.driver.get("about:blank")
    browser.open(*arguments, **options)
    browser.wait_until(lambda: browser.find("#signed-in").is_displayed())


def fill_the_lab():
    """s100 to s299 work on chapter 1. Of each ten, the last four are failing on multiply."""
    for number in range(100, 300):
        who, kind = f"s{number}", number % 10
        lab.report(who, "hello", "passed")
        lab.report(who, "round_trip", "passed")
        if kind < 6:
            lab.report(who, "multiply", "passed", CODE)
        elif kind < 8:
            finding = {"file": "work/multiply.cu", "line": 11, "message": "writes past r's end"}
            message = "wrong for n=257 (seed 1)\nIt wrote 8 bytes past the end of r."
            lab.report(
                who, "multiply", "wrong", CODE, cause=GUARD, message=message, findings=[finding]
            )
        elif kind == 8:
            message = f'work/multiply.cu(9): error: identifier "i{number}" is undefined'
            lab.report(who, "multiply", "build-error", CODE, message=message)
        else:
            findings = [{"kind": "leak"}, {"kind": "race" if number < 150 else "barrier"}]
            lab.report(who, "multiply", "unsafe", CODE, findings=findings)
        if kind < 3:
            lab.report(who, "upsample", "passed")
    for who, minutes in (("s106", 41), ("s118", 23), ("s129", 12), ("s116", 90)):
        lab.let_pass(minutes, who)
    # The others must not become stuck because the test runs slowly.
    lab.change_store(
        "UPDATE board_work SET failing_since = failing_since + 1800 WHERE failing_since > ?",
        board()["now"] - 11 * 60,
    )


def check_the_routes():
    with browser.check("only staff read the board, and students not even the projector"):
        for path, body in (
            ("/api/board", None),
            ("/api/board/answer?student=1&exercise=hello", None),
            ("/api/board/hand", {"student": 1, "raised": False}),
            ("/api/board/projector", {"student": 1, "barred": True}),
        ):
            for who in (None, "s001", "projector"):
                assert lab.call(who, path, body)[0] == 401, (who, path)
        assert lab.call("s001", "/api/projector")[0] == lab.call(None, "/api/projector")[0] == 401

    with browser.check("a page that is up to date is sent no roster and no results"):
        news = board()
        again = lab.ask("staff", f"/api/board?after={news['serial']}&roster={news['roster_tag']}")
        assert len(news["work"]) == 660 and again["work"] == [] and "roster" not in again
        assert len(lab.ask("staff", f"/api/board?after={news['serial'] + 1}")["work"]) == 660

    with browser.check("the clock runs from the first failure, and an unchanged file is no try"):
        lab.report("s001", "hello", "wrong", "1")
        lab.let_pass(50, "s001")
        since = work_of("s001", "hello")["failing_since"]
        for status, code in (("crashed", "2"), ("crashed", "2"), ("not-run", "3"), ("todo", "4")):
            lab.report("s001", "hello", status, code)
        work = work_of("s001", "hello")
        assert (work["failing_since"], work["failed_tries"]) == (since, 2)
        assert work["status"] == "not-run"

    with browser.check("it starts again after a break, and at the first correct answer"):
        for minutes, status in ((61, "wrong"), (30, "slow")):
            lab.let_pass(minutes, "s001")
            lab.report("s001", "hello", status, status)
            work = work_of("s001", "hello")
            assert (work["failing_since"], work["failed_tries"]) == (work["tried_at"], 1)
        lab.report("s001", "hello", "passed", forecast={"verdict": "slow", "limit": "doubles"})
        work = work_of("s001", "hello")
        assert (work["failing_since"], work["status"]) == (None, "probably-slow")
        assert work["cause"] == "Probably too slow on a GPU: doubles"
        lab.report("s001", "hello", "wrong")
        assert work_of("s001", "hello")["has_passed"]
        lab.let_pass(61, "s001")

    with browser.check("a huge or misshapen result is cut short"):
        huge = "é" * 200_000
        lab.report("s002", "hello", "wrong", huge, message=huge, cause=7, findings=[1, {}])
        student = work_of("s002", "hello")["student"]
        answer = lab.ask("staff", f"/api/board/answer?student={student}&exercise=hello")
        assert (len(answer["code"]), len(answer["diagnosis"])) == (100_001, 4001)
        assert lab.call("staff", "/api/board/answer?student=x")[0] == 404
        lab.let_pass(61, "s002")

    with browser.check("a hand keeps its place, goes to the back once lowered, and lapses"):

        def place(who, **more):
            return lab.ask(who, "/api/hand", {"raised": True, **more})["place"]

        assert (place("s003"), place("s004", note="a\nb")) == (1, 2)
        assert (place("s004"), place("s003")) == (2, 1)
        assert [hand["note"] for hand in board()["hands"]] == ["", "a b"]
        lab.ask("s003", "/api/hand", {"raised": False})
        assert place("s003") == 2
        lab.let_pass(181, "s003")
        lab.let_pass(181, "s004")
        assert board()["hands"] == []

    with browser.check("a bad hand or nickname is refused with the reason"):
        lab.ask("s005", "/api/nickname", {"nickname": "Café"})
        for path, body, reason in (
            ("/api/hand", {}, "400 `raised` must be"),
            ("/api/hand", {"raised": True, "note": "é" * 301}, "400 The note has 301 characters"),
            ("/api/hand", {"raised": True, "note": 1}, "400 `note` must be text"),
            ("/api/hand", {"raised": True, "exercise": "none"}, "404 `none` is not in this course"),
            ("/api/nickname", [], "400 `nickname` is missing"),
            ("/api/nickname", {"nickname": "x" * 21}, "400 The nickname has 21 characters"),
            ("/api/nickname", {"nickname": "a\u202eb"}, "400 A nickname needs"),
            ("/api/nickname", {"nickname": "..."}, "400 A nickname needs"),
            ("/api/nickname", {"nickname": " CAFE\u0301 "}, "409 That nickname is taken"),
            ("/api/nickname", {"nickname": "student  007"}, "409 That nickname is taken"),
        ):
            assert refusal("s006", path, body).startswith(reason), (body, reason)
        assert refusal("staff", "/api/board/hand", {"student": 999, "raised": False})[:3] == "404"


def check_the_board():
    with browser.check("the board shows 300 students, who is stuck, and the commonest causes"):
        lab.ask("s118", "/api/hand", {"raised": True, "note": "What does undefined mean here?"})
        lab.ask("s201", "/api/hand", {"raised": True, "exercise": "overlap"})
        reopen(BOARD)
        assert len(texts(browser, "#rows tr")) == 300
        assert texts(browser, "#stuck b") == ["Student 106", "Student 118", "Student 129"]
        assert texts(browser, "#stuck .clock")[0][:-4] in map(str, range(41, 60))
        assert texts(browser, "#causes .amount") == [f"{n} students" for n in (39, 20, 15, 5)]
        assert texts(browser, "#causes .entry > :last-child") == [
            GUARD,
            'Does not compile: identifier "…" is undefined',
            "The checkers found: leak",
            "The checkers found: race",
        ]
        Select(browser.find("#order")).select_by_value("need")
        assert texts(browser, "#rows bdi")[:4] == [f"Student {n}" for n in (118, 201, 106, 129)]
        browser.assert_fits()

    with browser.check("an update leaves the focus where it is, and who moves on is not stuck"):
        browser.driver.execute_script("document.querySelector('#stuck .entry').focus()")
        focused = browser.driver.switch_to.active_element
        lab.report("s129", "upsample", "passed")
        browser.wait_for_text("#stuck-count", "2")
        assert browser.driver.switch_to.active_element == focused

    with browser.check("a cause or a search narrows the table"):
        press(browser, "#causes .entry", "Does not compile")
        assert sorted(texts(browser, "#rows bdi")) == [f"Student {n}" for n in range(108, 300, 10)]
        press(browser, "#clear-cause")
        browser.find("#search").send_keys("cafe")
        assert texts(browser, "#rows bdi") == ["Student 005"]

    with browser.check("staff take a nickname off the projector, and allow its owner back"):
        press(browser, "#rows .name")
        press(browser, "#student-nickname .action", "Take off")
        browser.wait_for_text("#student-nickname", "Allow back")
        assert refusal("s005", "/api/nickname", {"nickname": "Again"}).startswith("409 Staff")
        press(browser, "#student-nickname .action", "Allow back")
        browser.wait_until(lambda: not texts(browser, "#student-nickname p"))
        lab.ask("s005", "/api/nickname", {"nickname": "Again"})

    with browser.check("the queue shows what runs and what waits"):
        reopen(BOARD, dark=True)
        HOLD.touch()
        for number in range(100, 104):
            send_to_be_measured(f"s{number}", number)
        browser.wait_for_text("#queue-summary", "2 running, 2 waiting")
        assert texts(browser, "#queue li b") == [f"Student {n}" for n in range(100, 104)]
        assert "number 2 in the queue" in texts(browser, "#queue li")[3]

    with browser.check("every exercise fits in the page"):
        reopen(BOARD)
        Select(browser.find("#part")).select_by_visible_text("All exercises")
        assert "pearson" in texts(browser, "#exercise-names th")
        browser.assert_fits()

    with browser.check("on a phone the lists fit"):
        reopen(BOARD, NARROW)
        browser.assert_fits()

    with browser.check("on a phone staff lower a hand, and can undo that"):
        press(browser, "#hands .action", "Lower")
        browser.wait_for_text("#hands-count", "1")
        lab.change_store("UPDATE board_hands SET lowered_at = lowered_at + 1800")  # time to undo
        assert lab.ask("s201", "/api/hand", {"raised": True})["place"] == 1
        press(browser, "#hands .action", "Undo")
        browser.wait_for_text("#hands-count", "2")
        assert lab.ask("s201", "/api/hand", {"raised": True})["place"] == 2

    with browser.check("on a phone a tap shows the code and the diagnosis"):
        press(browser, "#stuck .entry", "Student 106")
        browser.wait_for_text("#diagnosis", "multiply.cu:11: writes past r's end")
        assert texts(browser, "#code .named") == ["r[i] = p[i] * q[i];"]
        browser.assert_fits()

    with browser.check("on a phone the table fits"):
        press(browser, "#close")
        press(browser, "nav a", "Class")
        Select(browser.find("#order")).select_by_value("progress")
        browser.assert_fits()

    with browser.check("what students write stays text"):
        long = MARKUP + "W" * 200
        lab.report("s000", "hello", "wrong", f"</ol>{long}", cause=long, message=long, file=MARKUP)
        lab.ask("s000", "/api/hand", {"raised": True, "note": long})
        lab.ask("s000", "/api/nickname", {"nickname": "<img src=x>"})
        browser.wait_for_text("#hands", long)
        browser.wait_for_text("#causes", long)
        browser.assert_fits()
        press(browser, "#hands .entry", long)
        for selector in ("#student-name", "#diagnosis", "#code", "#student-nickname"):
            browser.wait_for_text(selector, "<img src=x")
        assert not browser.find_all("img")


def check_the_projector():
    HOLD.unlink(missing_ok=True)
    browser.wait_until(lambda: not board()["queue"]["requests"])

    with browser.check("the projector ranks only what the server measured, under nicknames"):
        for number in (100, 101, 102, 104, 105, *range(110, 140)):
            lab.ask(f"s{number}", "/api/nickname", {"nickname": f"Lane {number % 100}"})
        lab.report("s000", "hello", "passed")
        lab.report("s104", "multiply", "passed", speed=timed(900))
        measure("s105", 800, "slow")
        measure("s100", 150)
        measure("s100", 90)
        reopen(PROJECTOR, (1280, 720))
        fastest = [" ".join(entry.split()) for entry in texts(browser, ".fastest li")]
        assert fastest == ["Lane 0 1.50×", "Lane 2 1.02×", "Lane 1 1.01×"], fastest
        assert texts(browser, "#leaders bdi")[:3] == ["Lane 0", "Lane 1", "Lane 2"]
        assert "120 passed" in texts(browser, ".tally")
        sent = json.dumps(lab.ask("projector", "/api/projector"))
        assert "Student" not in sent and "s10" not in sent
        assert browser.driver.execute_script("return document.body.scrollHeight <= innerHeight")
        browser.assert_fits()

    with browser.check("the projector shows another chapter, and fits a phone"):
        lab.report("s000", "pi_serial", "passed")
        reopen(PROJECTOR, NARROW)
        Select(browser.find("#part")).select_by_value("02-pi")
        browser.wait_for_text("#leaders", "<img src=x>")
        browser.wait_for_text("#started", "1 student has started")
        assert not browser.find_all("img")
        browser.assert_fits()


with Browser() as browser:
    fill_the_lab()
    check_the_routes()
    check_the_board()
    check_the_projector()

    with browser.check("the board says when the server is gone, and keeps what it showed"):
        reopen(BOARD)
        os.kill(int(sys.argv[4]), signal.SIGKILL)
        browser.wait_for_text("#trouble", "The server does not answer. This is how things stood")
        assert "Student 106" in texts(browser, "#stuck b")
        browser.driver.get("about:blank")
        assert all("net::ERR" in message for message in browser.take_console_messages())
