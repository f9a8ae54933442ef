"""The queue: turns, newer saves, cancelling, and deaths of workers and of the server."""

import os
import signal
import sqlite3
import time
from contextlib import closing

from course_server import (
    ADD_ONE,
    SLEEPER,
    Server,
    answer,
    check,
    eventually,
    has_ended,
    process_status,
    request_for,
    starter,
)


def order_of_starting(server, numbers):
    with closing(sqlite3.connect(server.out / "server.db")) as store:
        started = dict(store.execute("SELECT id, started_at FROM requests"))
    return sorted(numbers, key=started.get)


def three_requests(student):
    again = request_for(starter("add_one_again"), "add_one_again")
    requests = (request_for(starter()), again, request_for(starter(), profile=True))
    return [student.send(request) for request in requests]


with Server("turns", "ABCD", "JOBS=1") as server:
    a, b, c, d = map(server.student, "ABCD")

    @check
    def _():
        "students take turns, and are told their places"
        held = d.occupy_slot()
        of_a, of_b, of_c = three_requests(a), three_requests(b), c.send(request_for(starter()))
        line = [(a, of_a[0]), (b, of_b[0]), (c, of_c)]
        line += [(a, of_a[1]), (b, of_b[1]), (a, of_a[2]), (b, of_b[2])]
        assert [student.news(number)["place"] for student, number in line] == list(range(1, 8))
        d.free_slot(*held)
        numbers = [student.wait(number)["id"] for student, number in line]
        assert order_of_starting(server, numbers) == numbers

    @check
    def _():
        "a newer save takes the place of a waiting one, and a repeated one is the same request"
        held = d.occupy_slot()
        older, behind = a.send(request_for(answer(""))), b.send(request_for(starter()))
        newer = a.send(request_for(answer(ADD_ONE)))
        assert a.send(request_for(answer(ADD_ONE))) == newer
        assert a.news(older) == {"id": older, "state": "replaced"}
        assert (a.news(newer)["place"], b.news(behind)["place"]) == (1, 2)
        d.free_slot(*held)
        assert a.wait(newer)["result"]["status"] == "passed"
        b.wait(behind)

    @check
    def _():
        "cancelling ends a request and its worker, but not another student's"
        running, worker = a.occupy_slot()
        waiting = b.send(request_for(starter()))
        assert (c.cancel(running), c.cancel(waiting)) == (0, 0)
        assert c.news(waiting) == {"id": waiting, "state": "unknown"}
        assert (b.cancel(waiting), b.cancel(waiting), a.cancel(running)) == (1, 0, 1)
        terminated = 1 << (signal.SIGTERM - 1)
        eventually(lambda: int(process_status(worker, "ShdPnd"), 16) & terminated)
        os.kill(worker, signal.SIGCONT)
        c.get(request_for(starter()))
        assert (a.news(running)["state"], b.news(waiting)["state"]) == ("cancelled", "cancelled")

    @check
    def _():
        "a request whose worker dies is tried once more, and then fails"
        number, worker = a.occupy_slot()
        os.kill(worker, signal.SIGKILL)
        (second,) = eventually(lambda: set(server.workers()) - {worker})
        os.kill(second, signal.SIGKILL)
        assert "stopped twice" in a.wait(number)["message"]

    for how in (signal.SIGKILL, signal.SIGTERM):

        def restart(how=how):
            done = a.get(request_for(answer("syntax error")))
            running = b.send(request_for(SLEEPER))
            b.wait(running, ["waiting"])
            waiting, (worker,) = c.send(request_for(starter())), server.workers()
            assert server.stop(how) == (0 if how == signal.SIGTERM else -how)
            eventually(lambda: has_ended(worker))
            server.start()
            assert a.news(done["id"]) == done
            assert b.wait(running, ["waiting"])["state"] == "running"
            b.cancel(running)
            assert c.wait(waiting)["state"] == "finished"

        restart.__doc__ = f"after {how.name}, a restart has every result and goes on with the rest"
        check(restart)


with Server("slots", "ABC", "JOBS=2") as server:
    a, b, c = map(server.student, "ABC")

    @check
    def _():
        "one student never takes the last slot"
        held = a.occupy_slot()
        second = a.send(request_for(starter("add_one_again"), "add_one_again"))
        b.get(request_for(starter()))
        assert a.news(second)["state"] == "waiting"
        a.free_slot(*held)
        assert a.wait(second)["state"] == "finished"

    @check
    def _():
        "after a long first try, the second waits for those whom the first held up"
        doubtful, worker = a.occupy_slot(request_for(answer("sleep(3); _exit(0);")))
        held, behind = b.occupy_slot(), c.send(request_for(starter()))
        time.sleep(20)  # which makes it a long one
        os.kill(worker, signal.SIGCONT)
        assert c.wait(behind)["state"] == "finished"
        assert a.news(doubtful)["state"] == "waiting"
        b.free_slot(*held)
        assert a.wait(doubtful)["result"]["status"] == "crashed"
