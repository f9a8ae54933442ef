"""Drives our pages in a real browser. A suite runs `drive_browser FILE.py ARGUMENT...` (checks.sh):

    with Browser() as browser:
        with browser.check("the next button takes a step"):
            browser.open(sys.argv[1], NARROW)
            browser.find("#next").click()
            browser.wait_for_text("#step", "2")
            browser.assert_fits()

Each check prints "ok - name" or "not ok - name". It fails on an exception, and on any error or
warning in the browser's console. With SCREENSHOTS=folder in the environment, each check leaves a
picture of the page there.
"""

import os
import re
import shutil
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote, urlsplit

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

WIDE = (1366, 900)
NARROW = (360, 740)
PATIENCE_SECONDS = 60  # only a failing check waits this long


class Browser:
    """One headless Chromium. `driver` is Selenium's, for whatever has no method here."""

    def __init__(self) -> None:
        options = webdriver.ChromeOptions()
        # Chromium's own sandbox does not start as root, which is how CI runs.
        for flag in ("headless=new", "no-sandbox", "disable-gpu", "disable-dev-shm-usage"):
            options.add_argument(f"--{flag}")
        options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
        options.add_argument("--no-proxy-server")
        options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
        self.driver = webdriver.Chrome(
            service=Service(shutil.which("chromedriver")), options=options
        )

    def __enter__(self) -> "Browser":
        return self

    def __exit__(self, *_: object) -> None:
        self.driver.quit()

    @contextmanager
    def check(self, name: str) -> Iterator[None]:
        try:
            yield
            messages = self.take_console_messages()
            assert not messages, f"The console shows {messages}"
            print(f"ok - {name}", flush=True)
        except Exception:
            print(f"not ok - {name}\n{traceback.format_exc()}", flush=True)
            print(*self.take_console_messages(), sep="\n", flush=True)
        self.screenshot(name)

    def take_console_messages(self) -> list[str]:
        """Those since the last call. A check that expects one, such as a 403, takes it."""
        return [entry["message"] for entry in self.driver.get_log("browser")]

    def open(self, page: str | Path, size: tuple[int, int] = WIDE, dark: bool = False) -> None:
        """`page` is a file's path, or an address on 127.0.0.1."""
        self.driver.execute_cdp_cmd(
            "Emulation.setDeviceMetricsOverride",
            {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False},
        )
        self.emulate(dark=dark)
        self.driver.get(str(page) if "://" in str(page) else Path(page).resolve().as_uri())

    def emulate(self, media: str = "screen", dark: bool = False) -> None:
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        self.driver.execute_cdp_cmd(
            "Emulation.setEmulatedMedia", {"media": media, "features": [scheme]}
        )

    def find(self, selector: str) -> WebElement:
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def find_all(self, selector: str) -> list[WebElement]:
        return list(self.driver.find_elements(By.CSS_SELECTOR, selector))

    def press(self, *keys: str) -> None:
        """Types at whatever has the focus."""
        ActionChains(self.driver).send_keys(*keys).perform()

    def wait_until(self, holds: Callable[[], object], what: str = "") -> None:
        WebDriverWait(self.driver, PATIENCE_SECONDS, 0.1).until(lambda _: holds(), what)

    def wait_for_text(self, selector: str, text: str) -> None:
        # One script finds and reads the element, so the page cannot replace it in between.
        script = "return document.querySelector(arguments[0])?.innerText ?? ''"
        self.wait_until(
            lambda: text in self.driver.execute_script(script, selector),
            f"{selector} never showed {text!r}",
        )

    def assert_fits(self) -> None:
        """The page as a whole does not scroll sideways."""
        extra = self.driver.execute_script(
            "return document.documentElement.scrollWidth - document.documentElement.clientWidth"
        )
        assert extra <= 0, f"{self.driver.current_url} is {extra} pixels too wide"

    def local_links(self) -> list[tuple[Path, str]]:
        """The file and the anchor of everything on this disk that the page links to or loads."""
        addresses = self.driver.execute_script(
            "return [...document.querySelectorAll('[href], [src]')].map(element => new URL("
            "element.getAttribute('href') ?? element.getAttribute('src'), location).href)"
        )
        return [
            (Path(unquote(parts.path)), unquote(parts.fragment))
            for parts in map(urlsplit, addresses)
            if parts.scheme == "file"
        ]

    def screenshot(self, name: str) -> None:
        if folder := os.environ.get("SCREENSHOTS"):
            Path(folder).mkdir(parents=True, exist_ok=True)
            self.driver.save_screenshot(f"{folder}/{re.sub(r'[^A-Za-z0-9]+', '-', name)}.png")
