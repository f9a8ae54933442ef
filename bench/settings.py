"""What `make bench` was asked for, and where its files go."""

import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

CHAPTERS = (1, 2, 3, 4, 5, 6, 7)
SOLUTIONS = Path("solutions")
CHOICES = {"TARGET": ("gpu", "cpu", "simulator"), "SIZE": ("tiny", "normal", "full")}
NAMES = ("CH", "FROM", "OUT", "NVCC", *CHOICES)


class BenchError(Exception):
    """Ends the run with a message for the user."""


@dataclass(frozen=True)
class Settings:
    build: Path
    chapters: tuple[int, ...]
    answers: Path
    out: Path
    target: str
    size: str
    nvcc: str | None

    @property
    def products(self) -> Path:
        return self.build / "bench"

    @property
    def journal(self) -> Path:
        return self.out / "results.jsonl"

    @property
    def with_steps(self) -> bool:
        """The steps lead up to the solutions, and not to other answers."""
        return self.answers.resolve() == SOLUTIONS.resolve()

    def scaled(self, size: int, tiny: int) -> int:
        return tiny if self.size == "tiny" else size


def lists_a_gpu() -> bool:
    if not shutil.which("nvidia-smi"):
        return False
    listing = subprocess.run(["nvidia-smi", "-L"], capture_output=True, check=False)
    return listing.stdout.startswith(b"GPU")


def read_chapters(text: str) -> tuple[int, ...]:
    words = text.replace(",", " ").split()
    if not all(word.isdecimal() and int(word) in CHAPTERS for word in words):
        raise BenchError(f"CH takes chapters from 1 to {CHAPTERS[-1]}, not '{text}'.")
    return tuple(sorted({int(word) for word in words})) or CHAPTERS


def read_settings(build: str, words: list[str]) -> Settings:
    given: dict[str, str] = {}
    for word in words:
        name, _, value = word.partition("=")
        if name not in NAMES:
            raise BenchError(f"make bench takes {', '.join(NAMES)}, not {name}.")
        if name in CHOICES and value not in CHOICES[name]:
            raise BenchError(f"{name} is one of {', '.join(CHOICES[name])}, not '{value}'.")
        given[name] = value

    nvcc = shutil.which(given.get("NVCC") or "nvcc")
    if not nvcc and not given.get("NVCC"):
        nvcc = shutil.which("/usr/local/cuda/bin/nvcc")
    elif not nvcc and given["NVCC"] != "none":
        raise BenchError(f"NVCC={given['NVCC']} is not a program.")
    target = given.get("TARGET") or ("gpu" if nvcc and lists_a_gpu() else "cpu")
    if target == "gpu" and not nvcc:
        raise BenchError("TARGET=gpu needs nvcc; see `make doctor`.")
    size = given.get("SIZE") or ("tiny" if target == "simulator" else "normal")
    if target == "simulator" and size != "tiny":
        raise BenchError("The simulator can run only SIZE=tiny.")
    return Settings(
        build=Path(build),
        chapters=read_chapters(given.get("CH", "")),
        answers=Path(given.get("FROM") or SOLUTIONS),
        out=Path(given.get("OUT") or "build/bench"),
        target=target,
        size=size,
        nvcc=nvcc,
    )
