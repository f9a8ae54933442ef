"""Each lesson's table of steps has the steps that its manifest lists."""

import unittest
from pathlib import Path

from ..settings import CHAPTERS
from ..steps import exercises_with_steps, solution_of, steps_of


class Steps(unittest.TestCase):
    def test_each_step_is_in_its_lesson(self) -> None:
        self.assertIn("kmer_tuned", exercises_with_steps(CHAPTERS))
        for exercise in exercises_with_steps(CHAPTERS):
            steps = steps_of(exercise)
            self.assertEqual(steps[-1].library, exercise)
            lesson = Path("chapters", solution_of(exercise).parent.name, "README.md")
            table = lesson.read_text(encoding="utf-8").partition(f"<!-- bench: {exercise} -->")[2]
            for step in steps:
                self.assertIn(f"\n| {step.title} | ", table, f"{lesson} is out of date")
