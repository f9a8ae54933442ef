"""Usage: small_lab.py URL OUT WORKBOOK, in a folder that has joined as Student A.

The real client and the real grader, on a machine without a GPU.
"""

import subprocess
import sys
from pathlib import Path

from lab import Lab, press, texts

from browser import Browser

lab = Lab(sys.argv[1], sys.argv[2])
ANSWER = Path("work/01-tiny/add_one.c")


def workbook(*words):
    return subprocess.run([sys.argv[3], *words], capture_output=True, text=True).stdout


def grade(statement, *settings):
    ANSWER.write_text(
        "#include <stddef.h>\nvoid add_one(const int *x, int *y, size_t n) {\n"
        f"    for (size_t i = 0; i < n; i++) {{\n        {statement}\n    }}\n}}\n"
    )
    return workbook("grade", "EX=add_one", "SPEED=off", *settings)


with Browser() as browser:
    with browser.check("a student's token does not open the board"):
        browser.open(lab.url)
        browser.find("#token").send_keys(lab.tokens["Student A"] + "\n")
        browser.wait_for_text("#sign-in-problem", "another part of the server")
        assert all("401" in message for message in browser.take_console_messages())
        assert "Student" not in browser.find("#signed-in").get_attribute("textContent").replace(
            "Students", ""
        )

    with browser.check("the staff's token does, before anyone has graded"):
        browser.find("#token").send_keys(f" {lab.tokens['staff']} \n")
        browser.wait_for_text("#class-summary", "0 of 2 active")
        assert texts(browser, "#rows .name") == ["Student A", "Student B"]
        assert texts(browser, "#exercise-names th") == ["Student", "add_one", "add_one_again"]

    with browser.check("a build error appears by itself, with its cause, code and line"):
        grade("y[i] = x[i] + one;")
        browser.wait_for_text("#causes", "Does not compile")
        browser.wait_for_text("#causes", "undeclared")
        press(browser, "#rows .sign", "B")
        browser.wait_for_text("#diagnosis", "add_one.c:4")
        assert texts(browser, "#code .named")[0] == "y[i] = x[i] + one;"
        browser.wait_for_text("#result", "graded by the server")

    with browser.check("the open dialog follows an answer that the student's machine graded"):
        printed = grade("y[i] = x[i] + 2;", "LOCAL=1", "TARGET=simulator", "NVCC=none")
        browser.wait_for_text("#code", "x[i] + 2;")
        browser.wait_for_text("#result", "as the student's machine reports")
        browser.wait_for_text("#result", "over 2 tries")
        assert texts(browser, "#diagnosis")[0].splitlines()[1] in printed
        press(browser, "#close")

    with browser.check("make help-me raises a hand, and DONE=1 lowers it"):
        assert "number 1 in line" in workbook("help-me", "NOTE=It is <b>off</b> by one")
        browser.wait_for_text("#hands", "It is <b>off</b> by one")
        browser.wait_for_text("#hands", "add_one")
        workbook("help-me", "DONE=1")
        browser.wait_for_text("#hands-count", "0")

    with browser.check("a pass clears the cause"):
        grade("y[i] = x[i] + 1;")
        browser.wait_for_text("#rows", "✓")
        assert not texts(browser, "#causes li")
        assert texts(browser, "#exercise-totals td") == ["1", "0"]

    with browser.check("signing out leaves nothing of the class"):
        press(browser, "#sign-out")
        browser.wait_for_text("#sign-in", "Open the board")
        browser.wait_until(lambda: "Student A" not in browser.driver.page_source)

    with browser.check("the projector counts everyone, and lists those who chose a nickname"):
        browser.open(f"{lab.url}/projector#token={lab.tokens['projector']}")
        browser.wait_for_text("#standings", "1 passed")
        assert "token" not in browser.driver.current_url
        assert not texts(browser, "#leaders li")
        workbook("nickname", "NAME=Warp9")
        browser.wait_for_text("#leaders", "Warp9")
        browser.wait_for_text("#leaders", "1 of 2")
        workbook("nickname", "NAME=none")
        browser.wait_until(lambda: not texts(browser, "#leaders li"))
