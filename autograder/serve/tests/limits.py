"""Over TLS: what is malformed, too large, too frequent or too slow is refused."""

import json
import socket
import ssl
import time
from concurrent.futures import ThreadPoolExecutor

from course_server import SCRATCH, Server, check, encoded, program, request_for, run, starter

CERT, KEY = SCRATCH / "cert.pem", SCRATCH / "key.pem"
NEW_KEY = ("-newkey", "rsa:2048", "-nodes", "-keyout", KEY)
NAMES = ("-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1")
run("openssl", "req", "-x509", *NEW_KEY, *NAMES, "-out", CERT)
TLS = ssl.create_default_context(cafile=CERT)


def open_socket(server):
    connection = server.connect()
    connection.connect()
    return connection.sock


def is_cut_off_while_dripping(server, start):
    """A byte comes five times a second, so the connection is never idle."""
    with open_socket(server) as stream:
        stream.sendall(start.encode())
        try:
            for _ in range(900):
                stream.sendall(b"x")
                time.sleep(0.2)
        except OSError:
            return True
    return False


def is_cut_off_while_silent(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=180) as stream:
        return stream.recv(100)[:1] in (b"", b"\x15")  # TLS may say goodbye


def head_of_upload(student, length):
    return (
        f"POST /api/hand-ins HTTP/1.1\r\nHost: test\r\nContent-Length: {length}\r\n"
        f"Authorization: {student.headers['Authorization']}\r\nExpect: 100-continue\r\n\r\n"
    )


def first_reply(stream, head):
    stream.sendall(head.encode())
    return int(stream.recv(4096).split()[1])


with (
    Server("limits", "ABCD", f"CERT={CERT}", f"KEY={KEY}", tls=TLS) as server,
    ThreadPoolExecutor(3) as background,
):
    a, b, c, d = map(server.student, "ABCD")
    slow_ones = [
        background.submit(is_cut_off_while_dripping, server, "GET /api/hello HTTP/1.1\r\nA: "),
        background.submit(is_cut_off_while_dripping, server, head_of_upload(d, 1000)),
        background.submit(is_cut_off_while_silent, server),
    ]
    good = request_for(starter())

    @check
    def _():
        "it grades over TLS, with the given certificate"
        assert "Serving at https://" in server.log.read_text()
        assert a.get(good)["result"]["status"] == "todo"

    @check
    def _():
        "behind a proxy, one connection serves several students"
        connection = server.connect()
        for student, name in ((a, "A"), (b, "B")):
            headers = {**student.headers, "X-Forwarded-Proto": "https"}
            connection.request("GET", "/api/hello", headers=headers)
            assert json.load(connection.getresponse())["student"] == name
        connection.request("GET", "/api/hello")
        assert connection.getresponse().status == 401
        connection.close()

    @check
    def _():
        "each malformed request is refused with its cause"
        for status, cause, request in [
            (400, "JSON object", b"[1]"),
            (400, "JSON object", b"[" * 100000),
            (400, "missing or empty", {**good, "code": 5}),
            (400, "base64", {**good, "code": "int x;"}),
            (400, "not text", {**good, "code": encoded("a\0b")}),
            (400, "1 MB", {**good, "code": encoded("x" * (1 << 20) + "x")}),
            (400, "`file`", {**good, "file": "x" * 1001}),
            (400, "`options`", {**good, "options": []}),
            (400, "`options`", request_for(starter(), seed=1 << 32)),
            (400, "card", request_for(starter(), card=str(KEY))),
            (404, "not in this course", {**good, "exercise": "../" + "é" * 100}),
            (409, "latest handout", {**good, "chapter_version": "0"}),
            (409, "latest handout", {**good, "request_format": 2}),
        ]:
            assert cause in a.expect(status, "POST", "/api/requests", request)["message"], cause
        a.expect(400, "POST", "/api/runs", program("int x;", 5))
        a.expect(400, "POST", "/api/runs", program("int x;", file='a"b.c'))
        for ids in ("", "1,", "x", "-1", "1%20OR%201", "9" * 30, ",".join("1" * 201)):
            a.expect(400, "GET", f"/api/requests?ids={ids}")
        for path in ("/tokens.csv", "/../server.db", "/hand-ins/hand-ins.csv"):
            a.expect(404, "GET", path)

    @check
    def _():
        "a body that is too large, or of no stated length, is refused before it is sent"
        with open_socket(server) as stream:
            assert first_reply(stream, head_of_upload(a, 1 << 40)) == 413
        with open_socket(server) as stream:
            head = head_of_upload(a, 0).replace("Content-Length: 0", "Transfer-Encoding: chunked")
            assert first_reply(stream, head) == 411
        _, refusal = a.call("POST", "/api/hand-ins", **{"Content-Length": (20 << 20) + 1})
        assert refusal["message"] == "This has 20.1 MB, and the limit is 20 MB."
        a.expect(413, "GET", "/api/hello", b"x" * 100000)

    @check
    def _():
        "a student may have only so much on its way"
        streams = [open_socket(server) for _ in range(3)]
        statuses = [first_reply(stream, head_of_upload(b, 20 << 20)) for stream in streams]
        assert statuses == [100, 100, 429]
        for stream in streams:
            stream.close()

    @check
    def _():
        "a student who calls too often is refused, and the others are not"
        connection = server.connect()
        for _ in range(20000):
            connection.request("GET", "/api/hello", headers=c.headers)
            reply = json.load(connection.getresponse())
            if "error" in reply:
                break
        connection.close()
        assert reply["error"] == "rate"
        a.expect(200, "GET", "/api/hello")

    @check
    def _():
        "slow headers, a slow body and silence are each cut off"
        assert [slow.result() for slow in slow_ones] == [True] * 3


with Server("crowded", "A", "GRADE=off", launcher=["prlimit", "--nofile=256"]) as server:

    @check
    def _():
        "connections without a token give way when there is no room"
        with open_socket(server) as uploading:
            a = server.student("A")
            assert first_reply(uploading, head_of_upload(a, 4)) == 100
            strangers = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(300)]
            a.expect(200, "GET", "/api/hello")
            assert first_reply(uploading, "PK\3\4") == 200
        for stranger in strangers:
            stranger.close()
