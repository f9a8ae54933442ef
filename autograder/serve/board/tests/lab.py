"""What the board's two browser scripts share: calls to the server, and its clock."""

import base64
import csv
import json
import sqlite3
import urllib.error
import urllib.request
from contextlib import closing
from pathlib import Path


class Lab:
    def __init__(self, url, out):
        self.url = url.rstrip("/")
        self.out = Path(out)
        self.tokens = {}
        for name in ("tokens.csv", "staff-tokens.csv"):
            with open(self.out / name, encoding="utf-8-sig", newline="") as file:
                self.tokens.update(list(csv.reader(file))[1:])
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def call(self, who, path, body=None):
        """Gives the status and the reply's JSON."""
        request = urllib.request.Request(
            self.url + path,
            None if body is None else json.dumps(body).encode(),
            {"Authorization": f"Bearer {self.tokens[who]}"} if who else {},
        )
        try:
            with self.opener.open(request) as reply:
                return reply.status, json.load(reply)
        except urllib.error.HTTPError as refusal:
            return refusal.code, json.load(refusal)

    def ask(self, who, path, body=None):
        status, reply = self.call(who, path, body)
        assert status in (200, 202), (path, status, reply)
        return reply

    def report(self, who, exercise, status, code="int x;\n", **more):
        """As a student's own machine does."""
        result = {"name": exercise, "status": status, "file": f"work/{exercise}.cu", **more}
        self.ask(who, "/api/results", {"code": in_base64(code), "result": result})

    def change_store(self, sql, *values):
        with closing(sqlite3.connect(self.out / "server.db", timeout=60)) as store, store:
            store.execute(sql, values)

    def let_pass(self, minutes, who):
        """Makes a student's results and hand older. Open pages hear of it only on reloading."""
        whose = "WHERE student = (SELECT id FROM students WHERE student = ?2)"
        times = "tried_at = tried_at - ?1, failing_since = failing_since - ?1"
        self.change_store(f"UPDATE board_work SET {times} {whose}", 60 * minutes, who)
        self.change_store(
            f"UPDATE board_hands SET raised_at = raised_at - ?1 {whose}", 60 * minutes, who
        )


def in_base64(text):
    return base64.b64encode(text.encode()).decode()


def texts(browser, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map(e => e.innerText.trim())"
    return browser.driver.execute_script(script, selector)


def press(browser, selector, text=""):
    """Clicks, as a user would, on the first such element that shows the text."""
    script = (
        "const found = [...document.querySelectorAll(arguments[0])]"
        ".find(e => e.innerText.includes(arguments[1]));"
        "found?.scrollIntoView({block: 'center'}); return found"
    )
    browser.wait_until(lambda: browser.driver.execute_script(script, selector, text), selector)
    browser.driver.execute_script(script, selector, text).click()
