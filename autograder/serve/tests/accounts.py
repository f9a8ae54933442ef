"""Starting, tokens, the roster, and hand-ins. Nothing is graded, but by make class."""

import hashlib
import signal
import stat
import time
from datetime import datetime, timezone

from course_server import (
    ADD_ONE,
    BIN,
    SCRATCH,
    Server,
    Student,
    answer,
    check,
    encoded,
    eventually,
    request_for,
    rows_of,
    run,
    starter,
    zip_of,
)

COURSE = SCRATCH / "labs.ini"
COURSE.write_text("[course]\ntitle = A course\n[lab one]\nexercises = add_one\n")
AWKWARD = '=Student "C", 样本'
STUDENTS = ["Student A", "Student B", '"=Student ""C"", 样本"']


def refused_start(server, *settings):
    status, said = run(BIN / "server", "serve", *server.settings, "PORT=0", *settings)
    assert status == 2, said
    return said


def hello(student):
    return student.call("GET", "/api/hello")[0]


def new_token(server, setting):
    return run(BIN / "server", "token", f"OUT={server.out}", setting)


with Server("accounts", STUDENTS, "GRADE=off", f"COURSE={COURSE}") as server:
    a, b, c = (server.student(name) for name in ("Student A", "Student B", "'" + AWKWARD))
    other = f"OUT={SCRATCH}/other"

    @check
    def _():
        "each student and role has a token, which only the instructor can read"
        assert list(rows_of(server.out / "tokens.csv")[0]) == ["student", "token"]
        assert len(set(server.tokens().values())) == 5
        for name in ("tokens.csv", "staff-tokens.csv", "server.db", "."):
            assert stat.S_IMODE((server.out / name).stat().st_mode) & 0o077 == 0, name
        assert not any(token in server.log.read_text() for token in server.tokens().values())

    @check
    def _():
        "a token says who its student is, and no other opens a student's routes"
        greeting = c.expect(200, "GET", "/api/hello")
        assert (greeting["student"], greeting["title"]) == (AWKWARD, "A course")
        assert greeting["exercises"] == ["add_one"]
        for token in ("", "x' OR 1=1 --", server.tokens()["staff"], server.tokens()["projector"]):
            assert Student(server, token).expect(401, "GET", "/api/hello")["error"] == "token"

    @check
    def _():
        "with GRADE=off it grades nothing, and takes students' own results"
        assert a.expect(200, "GET", "/api/hello")["grades"] is False
        a.expect(404, "POST", "/api/requests", request_for(starter()))
        own = {"code": encoded("int x;"), "result": {"name": "add_one", "status": "passed"}}
        a.expect(200, "POST", "/api/results", own)
        a.expect(400, "POST", "/api/results", {**own, "result": 5})

    @check
    def _():
        "it does not start without a sandbox, unencrypted on a network, or beside itself"
        assert "SANDBOX must be on" in refused_start(server, other, "GRADE=on", "SANDBOX=off")
        assert "unencrypted" in refused_start(server, other, "LISTEN=0.0.0.0")
        assert "Another server" in refused_start(server)
        assert "already in use" in refused_start(server, other, f"PORT={server.port}")
        assert "both CERT= and KEY=" in refused_start(server, other, f"CERT={COURSE}")
        assert "in PEM" in refused_start(server, other, f"CERT={COURSE}", f"KEY={COURSE}")
        assert "`student`" in refused_start(server, other, f"ROSTER={COURSE}")

    @check
    def _():
        "a token is replaced while it runs, and the old one stops working"
        before = server.tokens()
        status, said = new_token(server, "STUDENT=student b")
        after = server.tokens()
        assert status == 0 and after["Student B"] in said
        assert [name for name in after if after[name] != before[name]] == ["Student B"]
        assert (hello(b), hello(server.student("Student B"))) == (401, 200)
        assert new_token(server, "ROLE=staff")[0] == 0
        assert server.tokens()["staff"] != before["staff"]
        assert "Did you mean `Student A`" in new_token(server, "STUDENT=Studnet A")[1]

    @check
    def _():
        "the roster is followed while it runs, and a faulty one changes nothing"
        whole, before = server.roster.read_text(), server.tokens()
        server.roster.write_text(whole.replace("Student A", "Student D"))
        eventually(lambda: "Student D" in server.tokens())
        assert (hello(a), hello(server.student("Student D"))) == (401, 200)
        server.roster.write_text(whole + "Student B\n")
        eventually(lambda: "the old one still applies" in server.log.read_text())
        assert hello(server.student("Student D")) == 200
        server.roster.write_text(whole)
        eventually(lambda: server.tokens() == before)
        assert hello(a) == 200

    right, wrong = zip_of(answer(ADD_ONE)), zip_of(answer(""))
    listed = server.out / "hand-ins" / "hand-ins.csv"

    @check
    def _():
        "a hand-in gets a receipt with the server's time, and the same one if it is sent again"
        before = int(time.time())
        receipt = c.expect(200, "POST", "/api/hand-ins?lab=one", wrong)
        received = datetime.strptime(receipt["received"], "%Y-%m-%dT%H:%M:%SZ")
        assert before <= received.replace(tzinfo=timezone.utc).timestamp() <= time.time()
        assert receipt["sha256"] == hashlib.sha256(wrong).hexdigest()
        assert c.expect(200, "POST", "/api/hand-ins?lab=one", wrong) == receipt
        assert c.expect(200, "POST", "/api/hand-ins?lab=one", right)["receipt"] == 2
        assert [(listed.parent / row["file"]).read_bytes() for row in rows_of(listed)] == [
            wrong,
            right,
        ]

    @check
    def _():
        "what is no zip, is for no lab or cannot be kept gets no receipt"
        a.expect(400, "POST", "/api/hand-ins", b"int x;")
        assert a.expect(404, "POST", "/api/hand-ins?lab=two", right)["error"] == "lab"
        away = listed.parent.rename(SCRATCH / "away")
        assert a.expect(503, "POST", "/api/hand-ins", right)["error"] == "storage"
        away.rename(listed.parent)
        assert a.expect(200, "POST", "/api/hand-ins", wrong)["receipt"] == 3

    @check
    def _():
        "a receipt names the answers of that student's earlier hand-ins"
        first = a.expect(200, "POST", "/api/hand-ins?answers=add_one,=other", right)
        assert a.expect(200, "POST", "/api/hand-ins?answers=add_one", right) == first
        assert first["earlier_answers"] == []
        second = a.expect(200, "POST", "/api/hand-ins", zip_of(answer("// also wrong")))
        assert second["earlier_answers"] == ["add_one"]
        assert c.expect(200, "POST", "/api/hand-ins", right)["earlier_answers"] == []

    @check
    def _():
        "tokens and hand-ins outlast a kill"
        tokens, rows = server.tokens(), rows_of(listed)
        server.stop(signal.SIGKILL)
        listed.unlink()
        server.start()
        assert (server.tokens(), rows_of(listed), hello(a)) == (tokens, rows, 200)

    store = server.out / "server.db"

    @check
    def _():
        "hand-ins outlast a store that is put back from an older copy"
        server.stop()
        older = store.read_bytes()
        server.start()
        c.expect(200, "POST", "/api/hand-ins?lab=one&answers=add_one", right)
        rows = rows_of(listed)
        server.stop()
        store.write_bytes(older)
        server.start()
        assert rows_of(listed) == rows and "Took 1 hand-in " in server.log.read_text()

    @check
    def _():
        "without its store, or with another server's list, it refuses and changes nothing"
        whole, rows, tokens = listed.read_text(), rows_of(listed), server.tokens()
        server.stop()
        foreign = whole.replace(rows[0]["sha256"], "0" * 64)
        listed.write_text(foreign)
        assert "different servers" in refused_start(server) and listed.read_text() == foreign
        listed.write_text(whole)
        store.unlink()
        assert "server.db is missing" in refused_start(server) and server.tokens() == tokens
        (server.out / "tokens.csv").unlink()
        server.start()
        assert rows_of(listed) == rows and server.tokens().keys() == tokens.keys()
        assert hello(server.student("Student A")) == 200

    @check
    def _():
        "make class marks the latest hand-ins, and not what students reported"
        marks = SCRATCH / "marks"
        settings = [f"SUBMISSIONS={server.out}", f"OUT={marks}", f"COURSE={COURSE}", "LAB=one"]
        status, said = run(BIN / "workbook", "class", *settings, "SPEED=off", "NVCC=none")
        assert status == 0, said
        points = {row["student"]: row["add_one"] for row in rows_of(marks / "grades.csv")}
        assert points == {"Student A": "0", "'" + AWKWARD: "5"}, points


with Server("chosen", ["Student A"], "GRADE=off", "EX=add_one_again") as server:

    @check
    def _():
        "EX= chooses what is served"
        greeting = server.student("Student A").expect(200, "GET", "/api/hello")
        assert greeting["exercises"] == ["add_one_again"]
