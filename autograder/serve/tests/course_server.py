"""A real server on loopback, and students who call it. The scripts beside this use it.

They run in the top folder of the tiny book, with BUILD and SCRATCH in the environment.
"""

import base64
import csv
import functools
import http.client
import io
import json
import os
import re
import signal
import subprocess
import time
import traceback
import zipfile
from pathlib import Path

BIN = Path(os.environ["BUILD"]) / "bin"
SCRATCH = Path(os.environ["SCRATCH"])
OPEN_STATES = ("waiting", "running")


def check(test):
    """Runs a function at once, as the check that its docstring names."""
    try:
        test()
        print("ok -", test.__doc__, flush=True)
    except Exception:
        print("not ok -", test.__doc__)
        print(traceback.format_exc(), flush=True)


def eventually(condition):
    deadline = time.monotonic() + 180
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


def run(*words):
    done = subprocess.run(words, capture_output=True, text=True, timeout=180, check=False)
    return done.returncode, done.stdout + done.stderr


def rows_of(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def encoded(code):
    return base64.b64encode(code.encode()).decode()


def zip_of(code):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(zipfile.ZipInfo("01-tiny/add_one.c"), code)
    return packed.getvalue()


def answer(body, exercise="add_one"):
    headers = "".join(f"#include <{name}.h>\n" for name in ("stdio", "stdlib", "string", "unistd"))
    return f"{headers}void {exercise}(const int *x, int *y, size_t n) {{\n{body}\n}}\n"


def starter(exercise="add_one", spaces=0):
    """The quickest answer to grade. Spaces make it another file, and leave it the starter."""
    return Path(f"starter/01-tiny/{exercise}.c").read_text() + " " * spaces


ADD_ONE = "for (size_t i = 0; i < n; i++) y[i] = x[i] + 1;"
SLEEPER = answer("for (;;) sleep(1);")


@functools.cache
def blank_request():
    words = [BIN / "workbook", "request", "EX=add_one", "FROM=starter", "SEED=7", "SPEED=off"]
    return json.loads(subprocess.check_output([*words, "COURSE=none"]))


def request_for(code, exercise="add_one", **options):
    blank = blank_request()
    options = {**blank["options"], **options}
    return {**blank, "exercise": exercise, "code": encoded(code), "options": options}


def program(code, *arguments, file="program.c"):
    return {"file": file, "code": encoded(code), "arguments": arguments}


def process_status(process, key):
    """None once it has gone."""
    try:
        status = Path(f"/proc/{process}/status").read_text()
    except OSError:
        return None
    return re.search(rf"^{key}:\s*(\S+)", status, re.MULTILINE)[1]


def has_ended(process):
    return process_status(process, "State") in (None, "Z")


class Server:
    """Use it in `with`, which stops it."""

    def __init__(self, name, students, *settings, tls=None, launcher=()):
        self.out, self.roster, self.log = (SCRATCH / (name + end) for end in ("", ".csv", ".log"))
        self.roster.write_text("student\n" + "".join(f"{student}\n" for student in students))
        self.settings = [f"OUT={self.out}", f"ROSTER={self.roster}", "NVCC=none", *settings]
        self.tls, self.launcher = tls, launcher
        self.port = 0
        self.start()

    def start(self):
        """Again on the same port, after a stop."""
        with self.log.open("w") as log:
            command = [*self.launcher, BIN / "server", "serve", *self.settings, f"PORT={self.port}"]
            self.process = subprocess.Popen(command, stdout=log, stderr=log)

        def port():
            assert self.process.poll() is None, self.log.read_text()
            return re.search(r"^Serving at \S+:(\d+)\n", self.log.read_text(), re.MULTILINE)

        self.port = int(eventually(port)[1])

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stop()

    def tokens(self):
        rows = rows_of(self.out / "tokens.csv") + rows_of(self.out / "staff-tokens.csv")
        return {row.get("student") or row["role"]: row["token"] for row in rows}

    def student(self, name):
        return Student(self, self.tokens()[name])

    def connect(self):
        if self.tls:
            return http.client.HTTPSConnection("127.0.0.1", self.port, context=self.tls)
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=180)

    def workers(self):
        server = self.process.pid
        return list(map(int, Path(f"/proc/{server}/task/{server}/children").read_text().split()))


class Student:
    def __init__(self, server, token):
        self.server = server
        self.headers = {"Authorization": f"Bearer {token}"}

    def call(self, method, path, body=None, **headers):
        """Gives the status and the reply."""
        body = json.dumps(body).encode() if isinstance(body, dict) else body
        connection = self.server.connect()
        try:
            connection.request(method, path, body, {**self.headers, **headers})
            response = connection.getresponse()
            return response.status, json.loads(response.read())
        finally:
            connection.close()

    def expect(self, status, method, path, body=None):
        got, reply = self.call(method, path, body)
        assert got == status, (got, reply)
        return reply

    def send(self, request):
        route = "/api/runs" if "arguments" in request else "/api/requests"
        return self.expect(202, "POST", route, request)["id"]

    def news(self, number):
        return self.expect(200, "GET", f"/api/requests?ids={number}")["requests"][0]

    def wait(self, number, states=OPEN_STATES):
        """Until the request is in none of these states."""
        tag = ""
        while True:
            reply = self.expect(200, "GET", f"/api/requests?ids={number}&seen={tag}")
            if reply["requests"][0]["state"] not in states:
                return reply["requests"][0]
            tag = reply["tag"]

    def get(self, request):
        news = self.wait(self.send(request))
        assert news["state"] == "finished", (news, self.server.log.read_text())
        return news

    def cancel(self, number):
        return self.expect(200, "DELETE", f"/api/requests?ids={number}")["cancelled"]

    def occupy_slot(self, request=None):
        """Gives a request and its worker, which is suspended and so keeps its slot."""
        others = self.server.workers()
        number = self.send(request or request_for(SLEEPER))
        assert self.wait(number, ["waiting"])["state"] == "running"
        (worker,) = set(self.server.workers()) - set(others)
        os.kill(worker, signal.SIGSTOP)
        eventually(lambda: process_status(worker, "State") == "T")
        return number, worker

    def free_slot(self, number, worker):
        assert self.cancel(number) == 1
        os.kill(worker, signal.SIGCONT)
        eventually(lambda: has_ended(worker))
