"""python3 -m bench.publish FOLDER: puts a run's figures into the docs and the lessons.

It rewrites what stands between "<!-- bench: NAME -->" and "<!-- end of bench -->". NAME is a
section of results.md, "Headline", or an exercise for the table of its steps.
"""

import re
import sys
from pathlib import Path

from . import journal, report, roofline
from .settings import BenchError

BLOCK = re.compile(r"(<!-- bench: (.+?) -->\n).*?(<!-- end of bench -->)", re.DOTALL)
ROOFLINE = Path("docs/figures/roofline.svg")


def filled(page: str, results: journal.Results) -> str:
    texts = report.sections(results) | report.step_tables(results)
    texts["Headline"] = report.headline(results)

    def fill(block: re.Match[str]) -> str:
        if not texts.get(block[2]):
            raise BenchError(f"The run has no figures for '{block[2]}'.")
        return f"{block[1]}\n{texts[block[2]]}\n{block[3]}"

    return BLOCK.sub(fill, page)


def publish(folder: Path) -> None:
    results = journal.read(folder / "results.jsonl")
    figure = roofline.svg(results)
    if not figure or results.machine["size"] != "full" or report.failures(results):
        raise BenchError("Only a run with SIZE=full, on a GPU and without failures, is published.")
    paths = [Path("README.md"), Path("docs/performance.md"), *Path("chapters").glob("*/README.md")]
    texts = {path: filled(path.read_text(encoding="utf-8"), results) for path in paths}
    for path, text in (texts | {ROOFLINE: figure}).items():
        path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    try:
        publish(Path(sys.argv[1] if len(sys.argv) > 1 else "build/bench"))
    except (BenchError, OSError) as error:
        sys.exit(str(error))
