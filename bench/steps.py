"""The steps of each staircase, as the chapters' manifests list them."""

import configparser
from dataclasses import dataclass
from pathlib import Path

from .settings import SOLUTIONS


@dataclass(frozen=True)
class Step:
    title: str
    library: str
    source: Path | None = None  # unless the library is an exercise's own


def solution_of(exercise: str) -> Path:
    return next(SOLUTIONS.glob(f"*/{exercise}.cu"))


def manifest_in(chapter: Path) -> configparser.ConfigParser:
    manifest = configparser.ConfigParser(interpolation=None)
    manifest.read(chapter / "manifest.ini", encoding="utf-8")
    return manifest


def exercises_with_steps(chapters: tuple[int, ...]) -> list[str]:
    folders = [folder for number in chapters for folder in Path("chapters").glob(f"{number:02}-*")]
    sections = [section.split() for folder in folders for section in manifest_in(folder).sections()]
    return [words[1] for words in sections if words[0] == "step" and words[2] == "1"]


def steps_of(exercise: str) -> list[Step]:
    """From the exercise that it starts from, if there is one, up to the solution."""
    solution = solution_of(exercise)
    manifest = manifest_in(Path("chapters", solution.parent.name))
    baseline = manifest[f"exercise {exercise}"]["baseline"]
    steps = [Step(f"`{baseline}`", baseline)] if f"exercise {baseline}" in manifest else []
    sections = [name for name in manifest.sections() if name.startswith(f"step {exercise} ")]
    for number, section in enumerate(sections, 1):
        title, stem = f"{number}. {manifest[section]['title']}", f"{exercise}.{number}"
        source = solution.parent / f"steps/{stem}.cu"
        steps.append(Step(title, stem, source) if number < len(sections) else Step(title, exercise))
    return steps
