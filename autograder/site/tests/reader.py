"""The book in a browser. Usage: reader.py FOLDER"""

import sys
from pathlib import Path

from selenium.webdriver.common.keys import Keys

from browser import NARROW, WIDE, Browser

SITE = Path(sys.argv[1]).resolve()
LESSON = SITE / "chapters/03-reductions/README.html"


def style_of(browser, selector, name):
    return browser.find(selector).value_of_css_property(name)


def lightness(colour):
    return sum(int(part) for part in colour[colour.index("(") + 1 : -1].split(",")[:3]) / 3


def take_a_step_in(browser, frame, is_dark):
    browser.driver.execute_script("arguments[0].scrollIntoView({block: 'end'})", frame)
    browser.driver.switch_to.frame(frame)
    try:
        browser.wait_for_text("#position", "step")
        before = browser.find("#position").text
        browser.driver.execute_script("document.querySelector('#next-line').click()")
        assert browser.find("#position").text != before
        assert (lightness(style_of(browser, "body", "color")) > 128) == is_dark
        browser.assert_fits()
    finally:
        browser.driver.switch_to.default_content()


with Browser() as browser:
    with browser.check("the cover leads to the first lesson"):
        browser.open(SITE / "index.html")
        browser.screenshot("cover")
        assert len(browser.find_all(".cards li")) == 7
        browser.find(".buttons a").click()
        browser.wait_for_text("main h1", "Hello from the GPU")
        browser.find("[rel=next]").click()
        browser.wait_for_text("main h1", "Monte Carlo")

    with browser.check("the contents lead to an exercise, and mark it"):
        browser.open(LESSON, WIDE)
        browser.assert_fits()
        browser.find("#contents a[href$=row_sum_block]").click()
        browser.wait_for_text("#contents .here", "row_sum_block")
        assert "work/03-reductions/row_sum_block.cu" in browser.find(".exercise:has(:target)").text

    with browser.check("CUDA is highlighted"):
        keyword = browser.find(".language-cuda .token.qualifier")
        assert keyword.text.startswith("__")
        assert keyword.value_of_css_property("color") != style_of(browser, "main", "color")
        browser.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", keyword)

    with browser.check("search works by keyboard"):
        browser.open(SITE / "index.html")
        browser.press("/", "zzzzz")
        browser.wait_for_text("#found", "No section")
        browser.press(Keys.ESCAPE, "<b>(")
        browser.press(Keys.ESCAPE, "bank conflict")
        browser.wait_for_text("#found ol", "conflict")
        browser.screenshot("search")
        browser.press(Keys.ENTER)
        browser.wait_until(lambda: browser.find_all(":target"))
        assert "bank" in browser.find(":target").text.lower()

    with browser.check("typing in the search box keeps the reader's place"):
        browser.open(LESSON)
        browser.driver.execute_script("scrollTo(0, 3000)")
        browser.press("/", "bank")
        browser.wait_for_text("#found ol", "conflict")
        assert browser.driver.execute_script("return scrollY") == 3000

    with browser.check("answers are folded on a screen, and open in print"):
        browser.open(LESSON)
        answers = len(browser.find_all("main details"))
        assert answers > 0 and not browser.find_all("main details[open]")
        browser.driver.execute_script(
            "addEventListener('beforeprint', () => "
            "window.printedOpen = document.querySelectorAll('main details[open]').length)"
        )
        browser.driver.execute_cdp_cmd("Page.printToPDF", {"pageRanges": "1"})
        assert browser.driver.execute_script("return window.printedOpen") == answers
        assert not browser.find_all("main details[open]")
        browser.emulate("print")
        assert not browser.find("#contents").is_displayed()

    with browser.check("on a phone the contents open from a button"):
        browser.open(LESSON, NARROW)
        browser.screenshot("phone")
        assert not browser.find("#contents").is_displayed()
        browser.find("#menu").click()
        browser.screenshot("phone contents")
        browser.find("#contents a[href$=row_sum_block]").click()
        assert not browser.find("#contents").is_displayed()

    for size in (WIDE, NARROW):
        with browser.check(f"each lesson's replay takes a step, {size[0]} pixels wide"):
            replays = 0
            for lesson in sorted(SITE.glob("chapters/*/README.html")):
                if 'class="replay"' not in lesson.read_text():
                    continue
                browser.open(lesson, size, dark=size == WIDE)
                browser.assert_fits()
                for frame in browser.find_all("iframe.replay"):
                    take_a_step_in(browser, frame, is_dark=size == WIDE)
                    replays += 1
            assert replays >= 6, replays

    with browser.check("dark mode follows the system, and then the reader's choice"):
        browser.open(LESSON, dark=True)
        assert lightness(style_of(browser, "body", "background-color")) < 50
        browser.screenshot("dark")
        browser.find("#theme").click()
        browser.open(SITE / "GUIDE.html", dark=True)
        assert lightness(style_of(browser, "body", "background-color")) > 200
