"""The report and the roofline, on a made-up machine with round ceilings."""

import unittest
from xml.etree import ElementTree

from .. import publish, report, roofline
from ..journal import Record, Results, RowResult
from ..settings import BenchError


def entry(is_peer: bool, *seconds: float, state: str = "timed") -> Record:
    return {"is_peer": is_peer, "state": state, "seconds": seconds, "note": "a note"}


def results(size: float, operations: float, target: float, **entries: Record) -> Results:
    facts = {"place": "GPU", "title": "work", "targets": {"ours": target}, "label": "a < b"}
    row = RowResult({**facts, "bytes": size, "operations": operations}, entries)
    ceilings = {"memory_bytes_per_s": 1e12, "flops_per_s": 2e13, "bus_bytes_per_s": 1e10}
    return Results({"gpu": "card", "ceilings": ceilings}, {("GPU", "work"): row})


class Report(unittest.TestCase):
    def test_the_best_peer_is_the_fastest_that_agrees(self) -> None:
        run = results(
            1e9,
            1e9,
            2,
            ours=entry(False, 0.001, 0.002, 0.009),
            slow=entry(True, 0.008),
            fast=entry(True, 0.005),
            wrong=entry(True, 0.001, state="disagrees"),
        )
        expected = "| work | `ours` | 2.00 | fast | 5.00 | 2.50 | 2: met | 50% of memory |"
        self.assertIn(expected, report.summary(run, "GPU"))
        self.assertEqual(report.failures(run), ["- wrong: a note (work)\n"])

    def test_a_near_miss_is_not_rounded_up(self) -> None:
        run = results(1e6, 1e12, 1, ours=entry(False, 1), peer=entry(True, 0.997))
        self.assertIn("| 0.997 | 1: **missed** | 10% of arithmetic |", report.summary(run, "GPU"))

    def test_no_peer_is_no_verdict(self) -> None:
        run = results(1e9, 1e9, 1, ours=entry(False, 1), peer=entry(True, state="skipped"))
        self.assertIn("1: not compared", report.summary(run, "GPU"))

    def test_the_bus_can_set_the_floor(self) -> None:
        run = results(1e9, 1e9, 1, ours=entry(False, 0.2))
        run.rows["GPU", "work"].facts["bus_bytes"] = 1e9
        self.assertIn("50% of the bus", report.summary(run, "GPU"))

    def test_steps_are_published_in_place_of_older_figures(self) -> None:
        run = results(
            1e9, 1e9, 1, ours=entry(False, 1), first=entry(False, 0.5) | {"is_step": True}
        )
        run.rows["GPU", "work"].facts["steps"] = {"exercise": "ours", "column": "small"}
        run.machine |= {
            "command": "",
            "cpu": "",
            "cores": 1,
            "gpu": "X1",
            "cuda": "",
            "versions": {},
            "size": "",
        }
        page = "before\n<!-- bench: ours -->\nolder\n<!-- end of bench -->\nafter"
        table = "| ms on an X1, after step | small |\n| --- | --- |\n| first | 500 |\n"
        self.assertEqual(publish.filled(page, run), page.replace("older\n", f"\n{table}\n"))
        self.assertNotIn("first", report.ladders(run))
        with self.assertRaisesRegex(BenchError, "no figures for 'other'"):
            publish.filled(page.replace("ours", "other"), run)

    def test_work_at_the_ridge_is_drawn_on_it(self) -> None:
        run = results(1e9, 1e10, 1, ours=entry(False, 0.001))
        drawing = ElementTree.fromstring(roofline.svg(run) or "")
        mark = next(part for part in drawing if part.tag.endswith("circle"))
        roof = next(part for part in drawing if part.get("stroke") == roofline.INK)
        self.assertEqual(roof.attrib["points"].split()[1], f"{mark.get('cx')},{mark.get('cy')}")
