"""The roofline of a run, as SVG: operations a second against operations a byte, on log scales."""

import math
from dataclasses import dataclass
from html import escape

from .journal import Results

WIDTH, HEIGHT = 790, 470
LEFT, RIGHT, TOP, BOTTOM = 80, 740, 50, 410
DECADES_ACROSS, DECADES_UP = (-2, 5), (-2, 2)  # operations a byte; 10^12 operations a second
OURS, PEER, INK, RULE = "#0b6bcb", "#c2570c", "#222222", "#dddddd"
LINE_HEIGHT, LETTER_WIDTH = 14, 7


@dataclass(frozen=True)
class Point:
    label: str
    x: float
    ours: float
    peer: float | None
    on_slope: bool  # where there is room for the label above the roof


def place(value: float, decades: tuple[int, int], low: float, high: float) -> float:
    """A value off the scale is drawn on its edge."""
    share = (math.log10(value) - decades[0]) / (decades[1] - decades[0])
    return round(low + min(max(share, 0), 1) * (high - low), 1)


def across(operations_per_byte: float) -> float:
    return place(operations_per_byte, DECADES_ACROSS, LEFT, RIGHT)


def up(operations_per_s: float) -> float:
    return place(operations_per_s / 1e12, DECADES_UP, BOTTOM, TOP)


def text(x: float, y: float, words: str, anchor: str = "start", more: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}" {more}>{escape(words)}</text>'


def line(colour: str, width: float, *points: tuple[float, float]) -> str:
    path = " ".join(f"{x:g},{y:g}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def our_mark(x: float, y: float) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="4.5" fill="{OURS}"/>'


def peer_mark(x: float, y: float) -> str:
    outline = f'fill="none" stroke="{PEER}" stroke-width="1.5"'
    return f'<rect x="{x - 5:g}" y="{y - 5:g}" width="10" height="10" {outline}/>'


def axes() -> list[str]:
    parts = []
    for decade in range(DECADES_ACROSS[0], DECADES_ACROSS[1] + 1):
        x = across(10.0**decade)
        more = "≥ " if decade == DECADES_ACROSS[1] else ""
        parts += [line(RULE, 1, (x, TOP), (x, BOTTOM))]
        parts += [text(x, BOTTOM + 18, f"{more}{10.0**decade:,g}", "middle")]
    for decade in range(DECADES_UP[0], DECADES_UP[1] + 1):
        y = up(1e12 * 10.0**decade)
        parts += [line(RULE, 1, (LEFT, y), (RIGHT, y))]
        parts += [text(LEFT - 8, y + 4, f"{10.0**decade:g}", "end")]
    middle = (TOP + BOTTOM) / 2
    return [
        *parts,
        text((LEFT + RIGHT) / 2, BOTTOM + 42, "operations a byte", "middle"),
        text(
            24, middle, "10¹² operations a second", "middle", f'transform="rotate(-90 24 {middle})"'
        ),
    ]


def roof(bytes_per_s: float, operations_per_s: float) -> list[str]:
    start = max(10.0 ** DECADES_ACROSS[0], 1e12 * 10.0 ** DECADES_UP[0] / bytes_per_s)
    ridge, top = across(operations_per_s / bytes_per_s), up(operations_per_s)
    return [
        line(INK, 2, (across(start), up(start * bytes_per_s)), (ridge, top), (RIGHT, top)),
        text(ridge - 24, top + 8, f"memory: {bytes_per_s / 1e12:.2f} TB/s", "end"),
        text(ridge + 4, top - 8, f"arithmetic: {operations_per_s / 1e12:.1f} × 10¹² a second"),
    ]


def points(results: Results, bytes_per_s: float) -> list[Point]:
    found = []
    for row in results.rows.values():
        facts, peer = row.facts, row.best_peer()
        name = next(iter(facts["targets"]), "")
        ours, skips_work = row.seconds(name), row.entries.get(name, {}).get("skips_work")
        if facts["label"] and facts["operations"] and ours and not skips_work:
            work = facts["operations"]
            theirs = up(work / peer[0]) if peer else None
            x, on_slope = across(work / facts["bytes"]), facts["bytes"] / ours > 0.85 * bytes_per_s
            found.append(Point(facts["label"], x, up(work / ours), theirs, on_slope))
    return found


def marks(shown: list[Point]) -> list[str]:
    parts: list[str] = []
    taken: list[tuple[float, float, float]] = []  # each label's left, right and baseline
    for point in sorted(shown, key=lambda point: point.ours):
        if point.peer is not None:
            parts += [line(PEER, 0.6, (point.x, point.ours), (point.x, point.peer))]
            parts += [peer_mark(point.x, point.peer)]
        width = LETTER_WIDTH * len(point.label)
        to_left = point.on_slope or point.x + 9 + width > RIGHT
        left = point.x - 12 - width if to_left else point.x + 9
        y = point.ours + (0 if point.on_slope else 14)
        while any(a < left + width and left < b and abs(y - c) < LINE_HEIGHT for a, b, c in taken):
            y += 1
        taken.append((left, left + width, y))
        label = text(left + width, y, point.label, "end") if to_left else text(left, y, point.label)
        parts += [our_mark(point.x, point.ours), label]
    return parts


def svg(results: Results) -> str | None:
    """None if the run measured no ceilings."""
    ceilings = results.machine.get("ceilings")
    if not ceilings or not ceilings["flops_per_s"]:
        return None
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" '
        f'font-family="sans-serif" font-size="13" fill="{INK}">',
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>',
        text(LEFT, 28, f"Roofline of the {results.machine['gpu']}", more='font-weight="bold"'),
        *axes(),
        *roof(ceilings["memory_bytes_per_s"], ceilings["flops_per_s"] / 2),
        *marks(points(results, ceilings["memory_bytes_per_s"])),
        our_mark(RIGHT - 130, BOTTOM - 50),
        text(RIGHT - 118, BOTTOM - 46, "the solution"),
        peer_mark(RIGHT - 130, BOTTOM - 28),
        text(RIGHT - 118, BOTTOM - 24, "its best peer"),
        "</svg>\n",
    ]
    return "\n".join(parts)
