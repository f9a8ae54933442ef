"""Builds the answers, the programs and the CUDA peers, all at once.

As with `make programs`, a library that cannot be built leaves NAME.txt, which says why.
"""

import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .settings import BenchError, Settings
from .steps import exercises_with_steps, solution_of, steps_of

# The chapter that needs each file of bench/cuda/, and what it links.
CUDA_PEERS = {
    "cub_multiply": (1, []),
    "curand_pi": (2, []),
    "cub_row_sum": (3, []),
    "cublas_sums": (3, ["-lcublas"]),
    "cub_histogram": (5, []),
    "cub_sort": (5, []),
    "cublas_syrk": (6, ["-lcublas"]),
}


def run(command: list[str]) -> str | None:
    """Returns what a failed command printed."""
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    return (done.stdout + done.stderr).strip() or "failed" if done.returncode else None


def cuda_compiler(settings: Settings) -> list[str]:
    """The grader's flags: see autograder/compile/recipes.c."""
    if settings.target == "simulator" or not settings.nvcc:
        return [str(settings.build / "bin/simcc"), "-shared"]
    toolkit = Path(settings.nvcc).resolve().parent.parent
    flags = "-O3 -lineinfo -arch=native -cudart shared -shared -Xcompiler -fPIC,-fno-gnu-unique"
    return [settings.nvcc, *flags.split(), "-Xlinker", f"-Bsymbolic,-rpath={toolkit}/lib64"]


def build_library(settings: Settings, name: str, arguments: list[str]) -> None:
    stem = f"{settings.products}/programs/{name}"
    command = [
        *cuda_compiler(settings),
        "-Ichapters/common",
        "-Ichapters/lib",
        *arguments,
        "-o",
        f"{stem}.so",
    ]
    if problem := run(command):
        first = next((line for line in problem.splitlines() if "error" in line), problem)
        Path(f"{stem}.txt").write_text(f"does not build: {first}\n")


def build_programs(settings: Settings) -> str | None:
    on_gpu = settings.target == "gpu"
    workbook = [str(settings.build / "bin/workbook"), "programs", f"FROM={settings.answers}"]
    workbook += [f"OUT={settings.products}", f"CH={' '.join(map(str, settings.chapters))}"]
    workbook += ["TARGET=gpu", f"NVCC={settings.nvcc}"] if on_gpu else ["TARGET=simulator"]
    return run(workbook)


def steps_to_build(settings: Settings) -> dict[str, list[str]]:
    return {
        step.library: [f"-Ichapters/{solution_of(exercise).parent.name}", str(step.source)]
        for exercise in exercises_with_steps(settings.chapters)
        for step in steps_of(exercise)
        if step.source
    }


def libraries_to_build(settings: Settings) -> dict[str, list[str]]:
    if settings.target == "cpu":
        return {}
    libraries = {"instruments": ["bench/cuda/instruments.cu"]}
    if 7 in settings.chapters:
        source = str(settings.answers / "07-mandelbrot/mandelbrot_tuned.cu")
        flags = ["-DINTERIOR_SHORTCUTS=0", "-Ichapters/07-mandelbrot"]
        libraries["mandelbrot_tuned.plain"] = [*flags, source]
    if settings.target == "gpu":
        libraries["ceilings"] = ["chapters/lib/ceilings.cu"]
        for name, (chapter, flags) in CUDA_PEERS.items():
            if chapter in settings.chapters:
                libraries[name] = [f"bench/cuda/{name}.cu", *flags]
    return libraries | (steps_to_build(settings) if settings.with_steps else {})


def build_everything(settings: Settings) -> None:
    shutil.rmtree(settings.products, ignore_errors=True)
    (settings.products / "programs").mkdir(parents=True)
    libraries = libraries_to_build(settings)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        jobs = [pool.submit(build_library, settings, *item) for item in libraries.items()]
        peak = ["gcc", "-O2", "bench/peak_memory.c", "-o", f"{settings.products}/peak_memory"]
        if problem := build_programs(settings) or run(peak):
            raise BenchError(problem)
        for job in jobs:
            job.result()
