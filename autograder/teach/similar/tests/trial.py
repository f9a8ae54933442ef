"""Usage: trial.py BUILD_FOLDER FOLDER..., from the top folder, after `make test-tools`.

Measures what docs/similarity.md reports. Each folder holds one writer's answers, named
EXERCISE--anything.cu, so a pair from two folders is honest, and should not be listed.
"""

import itertools
import random
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from disguises import DISGUISES, without_comments


def listed_pairs(classes):
    """For each class, the pairs of its files that would be listed."""
    lines = "".join("\t".join(map(str, files)) + "\n" for files in classes)
    output = subprocess.check_output([f"{sys.argv[1]}/bin/compare-answers"], input=lines, text=True)
    for files, line in zip(classes, output.splitlines(), strict=True):
        yield {tuple(files[int(place)] for place in pair.split(",")[:2]) for pair in line.split()}


def report(what, outcomes, surprise):
    """`outcomes` has an exercise and whether it was listed, for each pair."""
    odd = Counter(name for name, is_listed in outcomes if is_listed == surprise)
    listed = sum(is_listed for _, is_listed in outcomes)
    print(f"{what}: {listed} of {len(outcomes)} listed; {dict(odd.most_common(8))}")


def exercise_of(path):
    return path.name.split("--")[0]


def honest_pairs(files):
    return [(a, b) for a, b in itertools.combinations(files, 2) if a.parent != b.parent]


def try_honest(what, classes):
    outcomes = [
        (exercise_of(pair[0]), pair in listed)
        for files, listed in zip(classes, listed_pairs(classes), strict=True)
        for pair in honest_pairs(files)
    ]
    report(what, outcomes, surprise=True)


def try_copies(what, steps, classes, scratch, without_kin=False):
    """Each answer in turn is copied, and the copy joins its class.

    A writer's other answers share much with it, as a ring of copies would. They may be left out.
    """
    dice = random.Random(1)
    pairs, with_copies = [], []
    for files in classes:
        for original in files:
            code = without_comments(original.read_text())
            code = "".join(line.rstrip() + "\n" for line in code.splitlines())
            for step in steps:
                code = step(code, dice)
            copy = scratch / f"copy-{len(pairs)}.cu"
            copy.write_text(code)
            pairs.append((original, copy))
            kin = [
                f for f in files if without_kin and f.parent == original.parent and f != original
            ]
            with_copies.append([*(file for file in files if file not in kin), copy])
    found = zip(pairs, listed_pairs(with_copies), strict=True)
    report(what, [(exercise_of(pair[0]), pair in listed) for pair, listed in found], surprise=False)


answers = defaultdict(list)
for folder in sys.argv[2:]:
    for path in sorted(Path(folder).glob("*--*.c*")):
        answers[exercise_of(path)].append(path)
classes = list(answers.values())
print(f"{sum(map(len, classes))} answers to {len(classes)} exercises")
try_honest("honest, in a class of all the answers", classes)
try_honest("honest, as a class of two", [pair for files in classes for pair in honest_pairs(files)])
with tempfile.TemporaryDirectory() as scratch:
    plainest = next(iter(DISGUISES.values()))
    try_copies("renamed, among others' answers only", plainest, classes, Path(scratch), True)
    for what, steps in DISGUISES.items():
        try_copies(what, steps, classes, Path(scratch))
