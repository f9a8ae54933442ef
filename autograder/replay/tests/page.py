"""Uses the pages that page.test.sh has written as a student would."""

import json
import re
import sys
from pathlib import Path

from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys

from browser import NARROW, WIDE, Browser

FOLDER = Path(sys.argv[1])
LESSONS = ["stride", "tree", "banks", "shuffles", "ranks", "divergence"]


def open_page(name, size=WIDE, dark=False):
    browser.open(FOLDER / name / "trace.html", size, dark)


def text(selector):
    return browser.find(selector).get_attribute("textContent")


def texts(selector):
    script = "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)"
    return browser.driver.execute_script(script, selector)


def assert_says(selector, *phrases):
    for phrase in phrases:
        assert phrase in text(selector), f"{selector} lacks {phrase!r}: {text(selector)}"


def look_at(label):
    next(button for button in browser.find_all("#sights button") if label in button.text).click()


def press_shifted(key):
    ActionChains(browser.driver).key_down(Keys.SHIFT).send_keys(key).key_up(Keys.SHIFT).perform()


def line_before_missing_barrier():
    return int(browser.find(".line:has(+ .missing)").get_attribute("data-line"))


def cells(array, selector="td.cell"):
    return texts(f'.array[data-name="{array}"] {selector}')


def check_races():
    with browser.check("it opens at the race, with both accesses and the missing barrier"):
        open_page("races")
        assert_says("#sight", "staged[32]", "Thread 32, in warp 1, writes it at line 6")
        assert_says("#sight", "Thread 31, in warp 0, reads it at line 8", "got junk")
        assert line_before_missing_barrier() == 7  # after the `if`, and not inside it
        assert texts('[data-line="6"] .badge') + texts('[data-line="8"] .badge') == ["A", "B"]
        assert_says("#caption", "Line 8, warp 0", "Nothing has written staged[63], staged[62]")
        assert cells("staged", ".flagged.read") == ["·"]
        browser.find("#sight li button").click()
        assert_says("#caption", "Line 6, warp 1", "write staged[32] to staged[63]")

    with browser.check("a race between rounds wants its barrier at the end of the loop"):
        look_at("Race on tile")
        assert line_before_missing_barrier() == 16
        assert_says("#sight", "one round of the loop at line 13")

    with browser.check("one missing barrier is one fault, shown where it does harm"):
        look_at("Race on near")
        assert len([label for label in texts("#sights button") if "near" in label]) == 1
        assert not [label for label in texts("#sights button") if "unset" in label]
        assert_says("#sight", "near[33]", "in warp 1, writes", "in warp 0, reads", "got junk")
        assert line_before_missing_barrier() == 41

    with browser.check("where no barrier fits, none is offered"):
        for label, remedy in [
            ("counter", "same statement"),
            ("sides", "different branches"),
            ("ends", "different blocks"),
        ]:
            look_at(f"Race on {label}")
            assert_says("#sight", remedy, "atomicAdd" if label != "sides" else "End the if")
            assert not browser.find_all(".missing")

    with browser.check("nor between two updates of one count"):
        tallies = [
            button for button in browser.find_all("#sights button") if "tally" in button.text
        ]
        assert 0 < len(tallies) == len({button.text for button in tallies})
        for button in tallies:
            button.click()
            assert_says("#sight", "An update can be lost", "atomicAdd")
            assert not browser.find_all(".missing")

    with browser.check("but updates of one cell in different rounds do want a barrier"):
        look_at("Race on pairs")
        assert_says("#sight", "A barrier is missing")

    with browser.check("a race that is late in a large run is shown too"):
        open_page("large")
        assert_says("#sight", "latest[5]", "Thread 5 of block 6", "Thread 127 of block 6")
        assert_says("#caption", "left out")


def check_stepping():
    with browser.check("the keys step both ways by line, warp and barrier"):
        open_page("tree")
        assert_says("#caption", "Warp 0 starts")
        browser.press(Keys.RIGHT * 3)
        assert_says("#caption", "Line 10, warp 0")
        assert texts(".line.current .number") == ["10"]
        browser.press(Keys.LEFT)
        assert_says("#caption", "Line 9, warp 0")
        browser.press("w")
        assert_says("#caption", "Warp 1 starts")
        assert_says("#warps", "waits at line 11")
        press_shifted("w")
        assert_says("#position", "step 1 of")
        browser.press("bb")
        assert_says("#caption", "The barrier opens")
        assert cells("partial")[:3] == ["2", "4", "6"]  # 0 + 32 % 10, and so on
        press_shifted("b")
        assert cells("partial")[:3] == ["0", "1", "2"]
        browser.press(Keys.END)
        assert cells("total") == ["276"]

    with browser.check("so do the buttons, and a click on a line"):
        for button in ["start", "next-barrier", "next-barrier", "next-line", "next-line"]:
            browser.find(f"#{button}").click()
        assert_says("#caption", "only lanes 0 to 15 go on to line 14")
        browser.find('[data-line="14"]').click()
        assert "".join(texts(".lanes tbody tr:first-child td")) == "●" * 16 + "○" * 16
        assert (len(cells("partial", ".read")), len(cells("partial", ".write"))) == (32, 16)
        browser.find("#lane-3").click()
        assert_says("#variables", "Thread 3: t = 3, half = 16")

    with browser.check("it plays by itself, and stops at the end"):
        browser.press(Keys.END, Keys.LEFT, "p")
        browser.wait_for_text("#caption", "The kernel has ended")
        browser.wait_for_text("#play", "Play")


def check_costs():
    with browser.check("sectors and passes are those worked by hand, and those of the counters"):
        open_page("costs")
        counted = {}
        for record in map(json.loads, (FOLDER / "counters").read_text().splitlines()):
            if record["record"] == "counters":
                counted[record["line"]] = record["sectors"] + record["bank_conflicts"]
        by_hand = {7: 4, 8: 5, 9: 8, 10: 32, 11: 8, 12: 16, 13: 1, 14: 32, 15: 2, 16: 2, 17: 4}
        passes_without_conflict = {13: 1, 14: 1, 15: 1, 16: 2, 17: 2}
        for line, cost in by_hand.items():
            browser.find(f'[data-line="{line}"]').click()
            assert int(re.search(r": (\d+)", text("#choice-0"))[1]) == cost, line
            assert counted[line] == cost - passes_without_conflict.get(line, 0), line

    with browser.check("an uncoalesced store is found, drawn and explained"):
        assert [label for label in texts("#sights button") if "△" in label] == [
            *(f"△ Not coalesced: x, line {line}" for line in (9, 10)),
            *(f"△ Bank conflict: tile, line {line}" for line in (14, 15)),
            "△ Bank conflict: doubles, line 17",
        ]
        look_at("line 10")
        assert_says("#sight", "32 sectors, where 4", "32 cells (128 bytes) apart", "uses 128")
        assert len(browser.find_all("#picture .sector")) == 32

    with browser.check("so is a bank conflict"):
        look_at("conflict: tile, line 14")
        assert_says("#sight", "32 different cells are in bank 1", "tile[32][33]")
        assert len({box.get_attribute("x") for box in browser.find_all("#picture .late")}) == 1


def check_results():
    with browser.check("a wrong result leads to the thread that wrote it"):
        open_page("multiply")
        assert_says("#sight", "r[199] is", "1 number of 200 is wrong")
        assert len(cells("r", ".wrong")) == 1
        assert_says(".inspector", "last written by thread 7 of block 6, at line 7")
        browser.find(".inspector p button").click()
        assert_says("#caption", "Line 7, warp 0 of block 6", "write r[192] to r[199]")
        assert texts("th.followed") == ["7"]

    with browser.check("any output names its writer, by click or by keyboard"):
        browser.press(Keys.END)
        for more in browser.find_all('.array[data-name="r"] h3 button'):
            more.click()
        cell = browser.find('td[title="r[100]"]')
        browser.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", cell)
        cell.click()
        assert_says(".inspector", "thread 4 of block 3", "not recorded")
        browser.press(Keys.RIGHT, Keys.RIGHT)
        assert_says(".inspector", "r[102]", "thread 6 of block 3")

    with browser.check("a leak marks the line that allocates"):
        open_page("leak")
        assert_says("#sight", "never given to cudaFree")
        assert_says(".line:has(.badge)", "cudaMalloc")

    with browser.check("a stray access asks for a guard"):
        open_page("stray")
        assert_says("#sight", "Access outside an array", "a guard such as")

    with browser.check("Tab reaches the arrays"):
        open_page("shuffles")
        browser.press(Keys.END)
        for _ in range(60):
            if browser.driver.switch_to.active_element.get_attribute("aria-label") == "total":
                break
            browser.press(Keys.TAB)
        browser.press(Keys.ENTER)
        assert_says(".inspector", "total[0] is 136", "thread 0, at line 15")


def check_openmp():
    with browser.check("OpenMP has a timeline, which opens at the race"):
        open_page("threads")
        assert_says("#sight", "Race on a variable", "reads it at line 16", "writes it at line 16")
        assert_says("#sight", "made both accesses", "reduction clause")
        assert texts("#timeline .rival") == ["A", "B"]
        browser.find_all("#timeline .works")[1].click()
        assert_says("#caption", "Thread 1 runs iteration 2 of the loop")
        look_at("Queue at a lock")
        assert_says("#caption", "waits at line 24 for a lock")
        assert len(browser.find_all("#timeline .locked")) == 3

    with browser.check("an OpenMP answer's output names its writer"):
        open_page("mandelbrot")
        browser.press(Keys.END)
        browser.find('td[title="counts[14]"]').click()
        browser.find(".inspector p button").click()
        assert_says("#caption", "runs iteration 2 of the loop", "counts[14] and counts[20]")


# Draws a spread of each scene's steps, and gives their captions.
TOUR = """
const captions = [], scenes = document.getElementById("scene");
const slider = document.getElementById("slider");
for (let scene = 0; scene < scenes.length; scene++) {
    scenes.selectedIndex = scene;
    scenes.dispatchEvent(new Event("change"));
    for (let step = 0; step <= slider.max; step += Math.ceil(slider.max / 12)) {
        slider.value = step;
        slider.dispatchEvent(new Event("input"));
        captions.push(document.getElementById("caption").textContent);
    }
}
return captions;
"""


def check_looks():
    for name in [*LESSONS, "races", "statements", "multiply", "threads", "mandelbrot"]:
        with browser.check(f"{name} fits, wide and narrow, and its steps have captions"):
            for size in (WIDE, NARROW):
                open_page(name, size)
                for _ in texts("#sights button"):
                    browser.press("n")
                    browser.assert_fits()
            for caption in browser.driver.execute_script(TOUR):
                assert caption and not re.search("undefined|NaN|null|false", caption), caption
            assert name not in LESSONS or not browser.find_all("#sights .fault")
            assert not browser.find_all("[src], [href]")

    with browser.check("the divergence lesson shows its idle lanes"):
        open_page("divergence")
        look_at("Divergence")
        assert_says("#caption", "warp 1", "Lane 5 runs it, while 31 are idle")

    with browser.check("reads and writes differ by more than colour"):
        open_page("tree")
        browser.find('[data-line="10"]').click()
        read, written = (browser.find(f"td.{kind}") for kind in ("read", "write"))
        styles = [cell.value_of_css_property("border-top-style") for cell in (read, written)]
        assert styles == ["dashed", "solid"]

    with browser.check("the colours follow the system, or the address"):
        open_page("tree", dark=True)
        assert browser.find_all("html.dark")
        browser.driver.execute_script("location.hash = 'light'")
        browser.wait_until(lambda: not browser.find_all("html.dark"))

    with browser.check("the source stays text, and help opens"):
        open_page("statements")
        assert_says('[data-line="2"]', "</script><b>This stays text.</b>")
        browser.press("?")
        assert "32 bytes of global memory" in browser.find("#help").text

    with browser.check("the end of a launch leads on to the next"):
        browser.press(Keys.END)
        browser.find("#caption button").click()
        assert_says("#caption", "Warp 0 starts. Its 8 lanes")


with Browser() as browser:
    check_races()
    check_stepping()
    check_costs()
    check_results()
    check_openmp()
    check_looks()
