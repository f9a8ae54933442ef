"""Usage: load.py CLIENTS KILLS ROUNDS. A class that keeps saving while the server is killed.

Most answers are untouched starters, which take the whole way through the queue and a worker but
need no compiler. One in 25 is compiled, and one in 100 is graded to the end.
"""

import hashlib
import http.client
import itertools
import random
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from course_server import (
    ADD_ONE,
    Server,
    Student,
    answer,
    blank_request,
    check,
    eventually,
    process_status,
    request_for,
    rows_of,
    starter,
    zip_of,
)

CLIENTS, KILLS, ROUNDS = map(int, sys.argv[1:])
MOST_GROWTH_KB = 1024
serial_numbers = itertools.count()
results, receipts, interruptions = [], [], []


class PatientStudent(Student):
    """Calls again, as the real client does, when the server is away."""

    def call(self, *arguments):
        deadline = time.monotonic() + 180
        while True:
            try:
                return super().call(*arguments)
            except (OSError, http.client.HTTPException) as error:
                if time.monotonic() > deadline:
                    raise
                if not isinstance(error, ConnectionRefusedError):
                    interruptions.append(error)
                time.sleep(random.uniform(0.2, 1))


def save(student):
    number = next(serial_numbers)
    code, status = (
        (answer(f"{ADD_ONE} // {number}"), "passed")
        if number % 100 == 0
        else (answer(f"error {number}"), "build-error")
        if number % 25 == 0
        else (starter(spaces=number), "todo")
    )
    result = student.get(request_for(code))["result"]
    digest = hashlib.sha256(code.encode()).hexdigest()
    assert (result["status"], result["source_sha256"]) == (status, digest), result
    results.append(status)
    if number % 5 == 0:
        receipts.append(student.expect(200, "POST", "/api/hand-ins", zip_of(code)))


def keep_saving(student, kills_are_over):
    save(student)
    while not kills_are_over.is_set():
        save(student)


blank_request()
names = [f"Student {number}" for number in range(CLIENTS)]
with Server("load", names) as server, ThreadPoolExecutor(CLIENTS) as clients:
    tokens = server.tokens()
    students = [PatientStudent(server, tokens[name]) for name in names]

    @check
    def _():
        "every accepted request gets its own result, however often the server is killed"
        kills_are_over = threading.Event()
        saving = [clients.submit(keep_saving, student, kills_are_over) for student in students]
        try:
            for _ in range(KILLS):
                enough = len(results) + random.randint(1, CLIENTS // 5)
                eventually(lambda enough=enough: len(results) >= enough)
                time.sleep(random.uniform(0, 0.05))
                server.stop(signal.SIGKILL)
                server.start()
        finally:
            kills_are_over.set()
        for client in saving:
            client.result()
        assert len(interruptions) >= KILLS
        print(
            f"# {CLIENTS} clients, {KILLS} kills, {len(interruptions)} calls cut off:",
            f"{len(results)} requests and {len(receipts)} hand-ins were accepted",
        )

    @check
    def _():
        "and every receipt has its zip, listed once"
        folder = server.out / "hand-ins"
        rows = {int(row["receipt"]): row for row in rows_of(folder / "hand-ins.csv")}
        assert len(rows) == len(receipts) > 0
        for receipt in receipts:
            row = rows[receipt["receipt"]]
            assert (row["student"], row["received"]) == (receipt["student"], receipt["received"])
            kept = (folder / row["file"]).read_bytes()
            assert hashlib.sha256(kept).hexdigest() == receipt["sha256"]

    @check
    def _():
        "left running, its memory stays flat"
        sizes = []
        for _ in range(ROUNDS):
            list(clients.map(save, students))
            sizes.append(int(process_status(server.process.pid, "VmRSS")))
        print(f"# resident kB after each round of {CLIENTS} requests:", *sizes)
        print("# at most:", process_status(server.process.pid, "VmHWM"), "kB")
        # A leak raises the floor. The peaks depend on how many calls happen to be open.
        assert min(sizes[ROUNDS // 2 :]) - min(sizes[: ROUNDS // 2]) < MOST_GROWTH_KB
