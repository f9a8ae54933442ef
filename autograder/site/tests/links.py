"""Opens each page of a site on a phone, and follows its links. Usage: links.py FOLDER"""

import sys
from pathlib import Path

from browser import NARROW, Browser

SITE = Path(sys.argv[1]).resolve()
PAGES = sorted(SITE.rglob("*.html"))
# All pages of source code have one frame and one kind of body, so one stands for the rest.
SOURCES = [page for page in PAGES if page.with_suffix("").suffix not in ("", ".replay")]
READING = [page for page in PAGES if not page.with_suffix("").suffix] + SOURCES[:1]


def broken_pictures(browser):
    script = "return [...document.images].filter(i => !i.naturalWidth).map(i => i.src)"
    return browser.driver.execute_script(script)


def addresses_on_the_network(browser):
    return browser.driver.execute_script(
        "return [...document.querySelectorAll('[src], link[href]')]"
        ".map(each => each.src || each.href).filter(address => /^https?:/.test(address))"
    )


NAME = f"{len(READING)} pages fit a phone, need no network, and have no broken link"
with Browser() as browser, browser.check(NAME):
    assert len(READING) > 20, READING
    links = set()
    for page in READING:
        browser.open(page, NARROW)
        browser.assert_fits()
        assert not broken_pictures(browser), (page, broken_pictures(browser))
        assert not addresses_on_the_network(browser), page
        links |= {(page, *link) for link in browser.local_links()}
    for page, file, anchor in links:
        assert file.is_file() and SITE in file.parents, (page, file)
        if anchor and not file.name.endswith(".replay.html"):
            assert f'id="{anchor}"' in file.read_text(), (page, file, anchor)
