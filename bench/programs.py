"""The programs from end to end: a file in, an answer out, start-up and parsing included."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from . import journal
from .data import clustered_points, ecoli_fasta
from .settings import Settings

REPEAT_BELOW_SECONDS = 3
SKLEARN_SCRIPT = """
import sys, numpy, sklearn.metrics
table = numpy.loadtxt(sys.argv[1], numpy.float32, delimiter=",", skiprows=1)
print(sklearn.metrics.silhouette_score(table[:, :-1], table[:, -1].astype(int)))
"""


@dataclass(frozen=True)
class Job:
    name: str
    commands: list[list[str]]  # the last one prints the answer
    is_peer: bool = False
    missing: str | None = None


def run_once(settings: Settings, job: Job, answer: Path) -> tuple[float, int]:
    """Seconds, and the peak bytes of host memory."""
    peaks = answer.with_name("peaks")
    peaks.unlink(missing_ok=True)
    start = time.perf_counter()
    for command in job.commands:
        with answer.open("wb") as output:
            measured = [str(settings.products / "peak_memory"), str(peaks), *command]
            subprocess.run(measured, stdout=output, stderr=subprocess.PIPE, check=True)
    seconds = time.perf_counter() - start
    return seconds, 1024 * max(map(int, peaks.read_text().split()))


def run_jobs(
    settings: Settings,
    facts: journal.Record,
    jobs: list[Job],
    answer: Path,
    summarise: Callable[[bytes], float],
) -> None:
    """Two answers agree if their summaries are within 1e-5."""
    note = partial(journal.append, settings.journal)
    targets = {job.name: 1.0 for job in jobs if not job.is_peer}
    note("row", place="program", **facts, targets=targets, label=None, bytes=0, operations=0)
    expected: tuple[str, float] | None = None
    for job in jobs:
        report = partial(note, "entry", name=job.name, is_peer=job.is_peer)
        if job.missing:
            report(state="skipped", note=job.missing)
            continue
        try:
            runs = [run_once(settings, job, answer)]
            got = summarise(answer.read_bytes())
            expected = expected or (job.name, got)
            if not abs(got - expected[1]) <= 1e-5:
                report(state="disagrees", note=f"{got}, where {expected[0]} has {expected[1]}")
                continue
            if runs[0][0] < REPEAT_BELOW_SECONDS:
                runs += [run_once(settings, job, answer) for _ in range(2)]
        except subprocess.CalledProcessError as error:
            said = error.stderr.decode(errors="replace").strip().splitlines()
            report(state="failed", note=said[-1] if said else f"exit status {error.returncode}")
        except ValueError as error:
            report(state="failed", note=str(error))
        else:
            report(state="timed", seconds=[run[0] for run in runs], peak_bytes=runs[0][1])
    note("done")


def our_jobs(settings: Settings, program: str, arguments: list[str]) -> list[Job]:
    path = str(settings.products / "bin" / program)
    return [
        Job(f"{program} --backend {backend}", [[path, "--backend", backend, *arguments]])
        for backend in (("openmp", "cuda") if settings.target == "gpu" else ("openmp",))
    ]


def lines_in_any_order(text: bytes) -> int:
    return sum(map(zlib.crc32, text.splitlines()))


def run_kmers(settings: Settings, folder: Path) -> None:
    fasta, table = folder / "genome.fa", str(folder / "genome.jf")
    genome = ecoli_fasta()[: settings.scaled(1 << 31, 20_000)].rstrip() + b"\n"
    k, threads = settings.scaled(12, 6), len(os.sched_getaffinity(0))
    # Room for the different k-mers of one genome. A table of 4^k makes Jellyfish much slower.
    size = len(genome)
    count = ["jellyfish", "count", f"-m{k}", f"-s{size}", f"-t{threads}", "-o", table, str(fasta)]
    jellyfish = Job(
        "Jellyfish count and dump",
        [count, ["jellyfish", "dump", "--column", "--tab", table]],
        is_peer=True,
        missing=None if shutil.which("jellyfish") else "jellyfish is not on the PATH",
    )
    # -b counts a k-mer apart from its reverse complement, and -ci1 keeps those that occur once.
    flags = [f"-k{k}", f"-t{threads}", "-fm", "-b", "-ci1", f"-cs{2**32 - 1}", "-r", "-hp"]
    kmc = Job(
        "KMC count and dump",
        [["kmc", *flags, str(fasta), table, str(folder)], ["kmc_dump", table, "/dev/stdout"]],
        is_peer=True,
        missing=None if shutil.which("kmc") else "kmc is not on the PATH",
    )
    picture = ["--picture", str(folder / "genome.png")]  # which the peers do not draw
    runs: tuple[tuple[int, str, list[str]], ...] = (
        (1, "E. coli", []),
        (10, "E. coli 10 times over", []),
        (1, "E. coli and a PNG", picture),
    )
    for copies, what, options in runs:
        fasta.write_bytes(genome * copies)
        jobs = [*our_jobs(settings, "kmers", ["-k", str(k), *options, str(fasta)]), jellyfish, kmc]
        facts = {"chapter": 5, "title": f"k-mers, {what}, k = {k}"}
        run_jobs(settings, facts, jobs, folder / "answer", lines_in_any_order)


def first_number(text: bytes) -> float:
    for word in text.split():
        if b"." in word:
            return float(word)
    raise ValueError("no mean was printed")


def run_silhouette(settings: Settings, folder: Path, has_sklearn: bool) -> None:
    csv, d, k = folder / "points.csv", 32, 16
    header = ",".join([*(f"x{i}" for i in range(d)), "cluster"])
    for n in (settings.scaled(6554, 100), settings.scaled(65536, 1000)):
        table = np.column_stack(clustered_points(n, d, k))
        np.savetxt(csv, table, ["%.6f"] * d + ["%d"], ",", header=header, comments="")
        missing = None if has_sklearn else "cannot import sklearn"
        if n > 10_000 and settings.size != "full":
            missing = missing or "is slow at this size, and runs with SIZE=full"
        sklearn = Job(
            "scikit-learn", [[sys.executable, "-c", SKLEARN_SCRIPT, str(csv)]], True, missing
        )
        jobs = [*our_jobs(settings, "silhouette", [str(csv)]), sklearn]
        facts = {"chapter": 6, "title": f"silhouette, CSV of {n:,} x {d}, {k} clusters"}
        run_jobs(settings, facts, jobs, folder / "answer", first_number)


def run_programs(settings: Settings, has_sklearn: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        if 5 in settings.chapters:
            run_kmers(settings, Path(folder))
        if 6 in settings.chapters:
            run_silhouette(settings, Path(folder), has_sklearn)
