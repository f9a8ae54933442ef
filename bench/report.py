"""The tables, in Markdown. Everything here comes from the journal."""

import math

from .journal import Record, Results, RowResult

NOTHING = "-"


def figure(value: float) -> str:
    """Three significant digits, without an exponent."""
    return f"{value:,.{max(0, 2 - math.floor(math.log10(value)))}f}"


def milliseconds(seconds: float | None) -> str:
    return figure(seconds * 1e3) if seconds else NOTHING


def floor_seconds(machine: Record, row: RowResult) -> tuple[float, str] | None:
    """The least time that the GPU's ceilings allow, and which of them sets it."""
    ceilings = machine.get("ceilings")
    if row.facts["place"] != "GPU" or not ceilings or not ceilings["flops_per_s"]:
        return None
    return max(
        (row.facts["bytes"] / ceilings["memory_bytes_per_s"], "memory"),
        (row.facts["operations"] / (ceilings["flops_per_s"] / 2), "arithmetic"),
        (row.facts.get("bus_bytes", 0) / ceilings["bus_bytes_per_s"], "the bus"),
    )


def share_of_limit(machine: Record, row: RowResult, name: str) -> str:
    floor, seconds = floor_seconds(machine, row), row.seconds(name)
    if not floor or not seconds or row.entries[name].get("skips_work"):
        return NOTHING
    return f"{floor[0] / seconds:.0%} of {floor[1]}"


def verdict(ratio: float | None, target: float | None) -> str:
    if target is None:
        return NOTHING
    if ratio is None:
        return f"{target:g}: not compared"
    return f"{target:g}: {'met' if ratio >= target else '**missed**'}"


def ratio_text(ratio: float, target: float | None) -> str:
    """With a further digit where rounding would seem to contradict the verdict."""
    return f"{ratio:.3f}" if target and ratio < target <= round(ratio, 2) else f"{ratio:.2f}"


def table(header: list[str], lines: list[list[str]]) -> str:
    return "".join(
        f"| {' | '.join(' '.join(cell.split()).replace('|', '/') for cell in line)} |\n"
        for line in (header, ["---"] * len(header), *lines)
    )


def mebibytes(row: RowResult, name: str) -> str:
    peak = row.entries.get(name, {}).get("peak_bytes")
    return f"{peak / 2**20:,.0f}" if peak else NOTHING


def summary(results: Results, place: str) -> str:
    lines = []
    for row in (row for row in results.rows.values() if row.facts["place"] == place):
        peer_seconds, peer = row.best_peer() or (None, NOTHING)
        for name, target in row.facts["targets"].items():
            ours = row.seconds(name)
            ratio = peer_seconds / ours if ours and peer_seconds else None
            line = [row.facts["title"], f"`{name}`", milliseconds(ours), peer]
            line += [milliseconds(peer_seconds), ratio_text(ratio, target) if ratio else NOTHING]
            line += [verdict(ratio, target)]
            if place == "GPU":
                line += [share_of_limit(results.machine, row, name)]
            elif place == "program":
                line += [mebibytes(row, name), mebibytes(row, peer)]
            lines.append(line)
    header = ["work", "ours", "ms", "best peer", "ms", "ratio", "target"]
    header += {"GPU": ["share of the limit"], "program": ["our MiB", "its MiB"]}.get(place, [])
    return table(header, lines) if lines else ""


def headline(results: Results) -> str:
    lines = []
    for row in results.rows.values():
        ours, peer = row.seconds(next(iter(row.facts["targets"]), "")), row.best_peer()
        if row.facts["label"] and ours and peer:
            lines.append([row.facts["label"], peer[1], f"{peer[0] / ours:.2f}"])
    header = [f"on an {results.machine.get('gpu')}", "the strongest peer", "its time over ours"]
    return table(header, lines) if lines else ""


def ladders(results: Results) -> str:
    def times(row: RowResult, of_peers: bool) -> str:
        rungs = {name: entry for name, entry in row.entries.items() if not entry.get("is_step")}
        names = [name for name, entry in rungs.items() if entry["is_peer"] == of_peers]
        timed = [(seconds, name) for name in names if (seconds := row.seconds(name))]
        ordered = sorted(timed) if of_peers else timed[::-1]
        quote = "" if of_peers else "`"
        return "; ".join(f"{quote}{name}{quote} {milliseconds(time)}" for time, name in ordered)

    lines = []
    for row in results.rows.values():
        if row.facts["place"] != "program":
            floor = floor_seconds(results.machine, row)
            title = f"{row.facts['title']} ({row.facts['place']})"
            limit = milliseconds(floor[0] if floor else None)
            lines.append([title, times(row, False), limit, times(row, True) or NOTHING])
    return table(["work", "the ladder, ms", "floor", "peers, ms"], lines) if lines else ""


def step_tables(results: Results) -> dict[str, str]:
    """For each exercise: a line for each step, and a column for each piece of work."""
    columns: dict[str, list[RowResult]] = {}
    for row in results.rows.values():
        if steps := row.facts.get("steps"):
            columns.setdefault(steps["exercise"], []).append(row)
    tables = {}
    for exercise, rows in columns.items():
        titles = [name for name, entry in rows[0].entries.items() if entry.get("is_step")]
        lines = [[title, *(milliseconds(row.seconds(title)) for row in rows)] for title in titles]
        if lines:
            corner = f"ms on an {results.machine['gpu']}, after step"
            header = [corner, *(row.facts["steps"]["column"] for row in rows)]
            tables[exercise] = table(header, lines)
    return tables


def troubles(results: Results, *states: str) -> list[str]:
    """A line for each entry and reason, however many rows it came up in."""
    found: dict[str, list[str]] = {}
    for row in results.rows.values():
        for name, entry in row.entries.items():
            if entry["state"] in states:
                what = f"{name}: {entry.get('note', 'did not finish')}"
                found.setdefault(what, []).append(row.facts["title"])
    return [
        f"- {what} ({titles[0] if len(titles) == 1 else f'{len(titles)} rows'})\n"
        for what, titles in found.items()
    ]


def failures(results: Results) -> list[str]:
    return troubles(results, "failed", "disagrees", "started")


def machine_text(machine: Record) -> str:
    lines = [f"Command: `{machine['command']}`", f"CPU: {machine['cpu']}, {machine['cores']} cores"]
    if "gpu" in machine:
        lines.append(f"GPU: {machine['gpu']}, CUDA {machine['cuda']}")
    if ceilings := machine.get("ceilings"):
        lines.append(
            f"Measured ceilings: {ceilings['memory_bytes_per_s'] / 1e12:.2f} TB/s read, "
            f"{ceilings['flops_per_s'] / 1e12:.1f} TFLOP/s in float, "
            f"{ceilings['bus_bytes_per_s'] / 1e9:.1f} GB/s over the bus"
        )
    versions = (f"{name} {version}" for name, version in machine["versions"].items() if version)
    lines.append(f"Software: {', '.join(versions)}")
    if machine["size"] == "tiny":
        lines.append("**These sizes only try the benchmark out. The times mean nothing.**")
    return "".join(f"- {line}\n" for line in lines)


def sections(results: Results) -> dict[str, str]:
    steps = (f"### {exercise}\n\n{text}" for exercise, text in step_tables(results).items())
    return {
        "Machine": machine_text(results.machine),
        "On the GPU": summary(results, "GPU"),
        "On the CPU": summary(results, "CPU"),
        "Whole programs": summary(results, "program"),
        "Ladders": ladders(results),
        "Steps": "\n".join(steps),
        "Skipped": "".join(troubles(results, "skipped")),
        "Failed": "".join(failures(results)),
    }


def markdown(results: Results, with_ladders: bool) -> str:
    left_out = () if with_ladders else ("Ladders", "Steps")
    shown = (item for item in sections(results).items() if item[0] not in left_out)
    return "\n".join(f"## {title}\n\n{body}" for title, body in shown if body)
