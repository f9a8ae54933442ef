"""Chapter 5: counting k-mers."""

from collections.abc import Callable
from ctypes import c_bool, c_int
from functools import cache, partial

import numpy as np

from ..data import ecoli_bases, random_bases
from ..device import Device, DeviceArray
from ..libraries import as_torch, numba_cpu, torch
from ..model import Array, Call, Entry, Problem, Row, Steps, peer
from ..native import exercise_call
from ..settings import Settings

TARGETS = {4: 6.0, 6: 9.0, 8: 15.0, 12: 7.0, 15: 3.0}
GENOME_COPIES = 50
CODE_OF = np.full(256, -1, np.int8)
CODE_OF[list(b"ACGTacgt")] = [0, 1, 2, 3] * 2


def window_codes(bases: Array, k: int) -> Array:
    """For NumPy and PyTorch alike. `bases` are codes of 32 bits, negative for other letters."""
    windows = len(bases) - k + 1
    codes, any_negative = bases[:windows] + 0, bases[:windows] + 0
    for i in range(1, k):
        codes *= 4
        codes += bases[i : i + windows]
        any_negative |= bases[i : i + windows]
    return codes[any_negative >= 0]


def gpu_problem(device: Device, bases: DeviceArray, k: int) -> Problem:
    n = bases.shape[0]
    output = partial(device.empty, 4**k, np.uint32)

    def ours(name: str) -> Call:
        return exercise_call(device.settings, name, [bases, n, c_int(k), c_bool(False)], output())

    def with_histogram() -> Call:
        return device.cub_call("cub_histogram", [bases, n, c_int(k)], output())

    def with_sort() -> Call:
        arrays = device.empty(3 * n, np.uint32)
        return device.cub_call("cub_sort", [bases, n, c_int(k), arrays], output())

    def with_torch() -> Call:
        code_of = as_torch(device.upload(CODE_OF.astype(np.int32)))
        codes, bincount = window_codes(code_of[as_torch(bases).int()], k), torch().bincount
        return lambda: (bincount(codes, minlength=4**k),)

    # Past k = 6, kmer_shared does as kmer_atomic does.
    ladder = ["kmer_tuned", *(["kmer_shared"] if k <= 6 else []), "kmer_atomic"]
    entries = [Entry(name, partial(ours, name)) for name in ladder]
    entries += [peer("CUB DeviceHistogram", with_histogram)] if k <= 8 else []
    entries += [peer("CUB sort and run lengths", with_sort)] if k >= 8 else []
    entries += [peer("PyTorch bincount, codes given", with_torch)]
    # A window takes at least a shift, a mask and an addition.
    return Problem(entries, bytes=n + 4 * 4**k, operations=3 * n, ours=ours)


def gpu_rows(device: Device) -> list[Row]:
    scaled = device.settings.scaled
    most, odd = scaled(1 << 28, 2048), scaled(200_000_033, 1033)
    genome = ecoli_bases()[: scaled(1 << 31, 100)]
    random = cache(lambda: device.upload(random_bases(most)))
    genomes = cache(lambda: device.upload(np.tile(genome, GENOME_COPIES)))

    def row(what: str, source: Callable[[], DeviceArray], n: int, k: int) -> Row:
        return Row(
            f"k-mers, {what}, k = {k}",
            lambda: gpu_problem(device, source().first(n), k),
            {"kmer_tuned": TARGETS[k] if n == most else None},
            f"{k}-mers" if n == most and k in (8, 12, 15) else None,
            Steps("kmer_tuned", f"k = {k}") if n == most else None,
        )

    def sizes(*ks: int) -> list[int]:
        return [k for k in ks if k <= scaled(15, 8)]

    repeated = f"E. coli {GENOME_COPIES} times over"
    return [
        *(row(f"{most:,} random bases", random, most, k) for k in sizes(*TARGETS)),
        *(row(f"{odd:,} random bases", random, odd, k) for k in sizes(6, 8, 12, 15)),
        *(row("E. coli", genomes, genome.size, k) for k in sizes(6, 12)),
        *(row(repeated, genomes, genome.size * GENOME_COPIES, k) for k in sizes(8, 12, 15)),
    ]


def cpu_problem(settings: Settings, k: int) -> Problem:
    bases = ecoli_bases()[: settings.scaled(1 << 31, 20_000)]
    output = partial(np.full, 4**k, 0xFFFFFFFF, np.uint32)

    def ours(name: str) -> Call:
        return exercise_call(settings, name, [bases, bases.size, c_int(k), c_bool(False)], output())

    def with_numpy() -> Call:
        code_of = CODE_OF.astype(np.int32)
        return lambda: (np.bincount(window_codes(code_of[bases], k), minlength=4**k),)

    def with_numba(name: str) -> Call:
        count, counts = getattr(numba_cpu(), name), output()

        def call() -> tuple[Array]:
            count(bases, CODE_OF, k, counts)
            return (counts,)

        return call

    entries = [Entry(name, partial(ours, name)) for name in ("kmer_openmp", "kmer_serial")]
    entries += [
        peer("NumPy bincount", with_numpy),
        peer("Numba", partial(with_numba, "count_kmers")),
        peer("Numba parallel", partial(with_numba, "count_kmers_in_parallel")),
    ]
    return Problem(entries)


def cpu_rows(settings: Settings) -> list[Row]:
    return [
        Row(f"k-mers, E. coli, k = {k}", partial(cpu_problem, settings, k), {"kmer_openmp": 1.0})
        for k in (6, settings.scaled(12, 8))
    ]
