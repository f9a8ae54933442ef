"""One run: build, measure, report."""

import multiprocessing
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import journal, report, roofline
from .build import build_everything
from .libraries import CPU_PACKAGES, GPU_PACKAGES, installed_version
from .programs import run_programs
from .rows import CPU_ROWS
from .settings import BenchError, Settings, read_settings
from .worker import run_rows


def cpu_name() -> str:
    for line in Path("/proc/cpuinfo").read_text().splitlines():
        if line.startswith("model name"):
            return line.partition(":")[2].strip()
    return platform.machine()


def tool_version(*command: str) -> str | None:
    if not shutil.which(command[0]):
        return None
    said = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    version = re.search(r"\d+(\.\d+)+", said)
    return version[0] if version else None


def build_and_list_versions(settings: Settings) -> dict[str, str | None]:
    packages = CPU_PACKAGES | (GPU_PACKAGES if settings.target == "gpu" else {})
    with ThreadPoolExecutor(len(packages)) as pool:
        versions = pool.map(installed_version, packages.values())
        build_everything(settings)
        return {
            "gcc": tool_version("gcc", "-dumpfullversion"),
            **dict(zip(packages, versions, strict=True)),
            "Jellyfish": tool_version("jellyfish", "--version"),
            "KMC": tool_version("kmc"),
        }


def supervise(settings: Settings, place: str) -> None:
    """An entry that crashes, or ruins the CUDA context, costs only its own result."""

    def progress() -> int:
        rows = journal.read(settings.journal).rows.values()
        return sum(len(row.entries) for row in rows)

    while True:
        before = progress()
        worker = multiprocessing.get_context("spawn").Process(
            target=run_rows, args=(settings, place)
        )
        worker.start()
        worker.join()
        if worker.exitcode == 0:
            return
        if progress() <= before:
            raise BenchError(f"The {place}'s rows cannot go on: exit status {worker.exitcode}.")


def write_report(settings: Settings) -> bool:
    """Returns whether everything that ran agreed."""
    results = journal.read(settings.journal)
    (settings.out / "results.md").write_text(report.markdown(results, with_ladders=True))
    (settings.out / "roofline.svg").unlink(missing_ok=True)
    if figure := roofline.svg(results):
        (settings.out / "roofline.svg").write_text(figure, encoding="utf-8")
    print(f"\n{report.markdown(results, with_ladders=False)}\nThe results are in {settings.out}/.")
    return not report.failures(results)


def run(settings: Settings, words: list[str]) -> bool:
    start = time.perf_counter()
    settings.out.mkdir(parents=True, exist_ok=True)
    if settings.target == "cpu":
        if not CPU_ROWS.keys() & settings.chapters:
            with_rows = ", ".join(map(str, CPU_ROWS))
            raise BenchError(f"Without a GPU, only chapters {with_rows} have anything to time.")
        print("Without a GPU, only the CPU's rows are run.")
    print("Building", flush=True)
    versions = build_and_list_versions(settings)
    settings.journal.write_text("")
    journal.append(
        settings.journal,
        "machine",
        command=shlex.join(["make", "bench", *(w for w in words if not w.startswith("OUT="))]),
        cpu=cpu_name(),
        cores=len(os.sched_getaffinity(0)),
        size=settings.size,
        versions=versions,
    )
    try:
        for place in ("CPU",) if settings.target == "cpu" else ("GPU", "CPU"):
            supervise(settings, place)
        run_programs(settings, has_sklearn=bool(versions["scikit-learn"]))
        print(f"That took {time.perf_counter() - start:.0f} s.")
    finally:
        agreed = write_report(settings)
    return agreed


def main(build: str, words: list[str]) -> int:
    try:
        return 0 if run(read_settings(build, words), words) else 1
    except (BenchError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
