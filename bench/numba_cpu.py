"""Numba's functions for the CPU."""

from typing import Any

import numpy as np
from numba import float32, get_num_threads, int32, njit, prange, types
from numba.extending import intrinsic

from .model import Array

LARGEST_OWN_TABLE = 1 << 18  # counters; a larger one would not stay in a core's cache


@njit(parallel=True)
def count_hits(samples: int) -> int:
    hits = 0
    for _ in prange(samples):
        x, y = np.random.random(), np.random.random()
        hits += x * x + y * y < 1
    return hits


@njit
def count_kmers(bases: Array, code_of: Array, k: int, counts: Array) -> None:
    counts[:] = 0
    mask, code, run = counts.size - 1, 0, 0
    for letter in bases:
        base = code_of[letter]
        run = run + 1 if base >= 0 else 0
        code = (code << 2 | base & 3) & mask
        if run >= k:
            counts[code] += 1


@intrinsic
def increment_atomically(_typing: Any, counts: Any, code: Any) -> Any:
    """Numba has no atomics on the CPU, but LLVM has."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        data = context.make_array(counts)(context, builder, arguments[0]).data
        one = context.get_constant(counts.dtype, 1)
        builder.atomic_rmw("add", builder.gep(data, [arguments[1]]), one, "monotonic")

    return types.void(counts, code), generate


@njit
def count_kmers_atomically(bases: Array, code_of: Array, k: int, counts: Array) -> None:
    """The codes are found first, so that the atomics follow one another closely."""
    codes = np.empty(bases.size, np.uint32)
    mask, code, run, found = counts.size - 1, 0, 0, 0
    for letter in bases:
        base = code_of[letter]
        run = run + 1 if base >= 0 else 0
        code = (code << 2 | base & 3) & mask
        codes[found] = code
        found += run >= k
    for i in range(found):
        increment_atomically(counts, np.int64(codes[i]))


@njit(parallel=True)
def count_kmers_in_parallel(bases: Array, code_of: Array, k: int, counts: Array) -> None:
    threads = get_num_threads()
    length = bases.size // threads + 1
    if counts.size <= LARGEST_OWN_TABLE:
        tables = np.empty((threads, counts.size), np.uint32)
        for t in prange(threads):
            count_kmers(bases[t * length : (t + 1) * length + k - 1], code_of, k, tables[t])
        counts[:] = tables.sum(0)
    else:
        counts[:] = 0
        for t in prange(threads):
            count_kmers_atomically(bases[t * length : (t + 1) * length + k - 1], code_of, k, counts)


@njit(parallel=True, fastmath=True)
def mandelbrot(counts: Array, limit: int, re0: float, im0: float, scale: float) -> None:
    height, width = counts.shape
    for y in prange(height):
        c_im = im0 + float32(int32(y) - height // 2) * scale
        for x in range(width):
            c_re = re0 + float32(x - width // 2) * scale
            re = im = float32(0)
            count = limit
            for i in range(limit):
                re, im = re * re - im * im + c_re, float32(2) * re * im + c_im
                if re * re + im * im > float32(4):
                    count = i
                    break
            counts[y, x] = count
