"""Chapter 1: r = p * q."""

from functools import cache, partial

import numpy as np

from ..data import random_array
from ..device import Device, DeviceArray
from ..libraries import as_cupy, as_numba, as_torch, compiled, cupy, numba_gpu, torch
from ..model import Array, Call, Entry, Problem, Row, peer
from ..native import cuda_peer_call, exercise_call

THREADS = 256


def factor(n: int, seed: int) -> Array:
    return random_array(n, np.float64, lambda rng, count: rng.random(count), seed)


def product_call(device: Device, name: str, p: DeviceArray, q: DeviceArray, r: DeviceArray) -> Call:
    """Chapter 1's exercises do not take their output last."""
    call = exercise_call(device.settings, name, [p, q, r, p.shape[0]])
    return lambda: (*call(), r)


def problem(device: Device, p: DeviceArray, q: DeviceArray) -> Problem:
    n = p.shape[0]
    output = partial(device.empty, n, np.float64)

    def ours() -> Call:
        return product_call(device, "multiply", p, q, output())

    def with_cub() -> Call:
        return cuda_peer_call(device.settings, "cub_multiply", [p, q, n], output())

    def with_torch() -> Call:
        a, b, r = map(as_torch, (p, q, output()))
        multiply = torch().mul
        return lambda: (multiply(a, b, out=r),)

    def with_cupy() -> Call:
        a, b, r = map(as_cupy, (p, q, output()))
        multiply = cupy().multiply
        return lambda: (multiply(a, b, out=r),)

    def with_numba() -> Call:
        a, b, r = map(as_numba, (p, q, output()))
        kernel = numba_gpu().multiply[-(-n // THREADS), THREADS]

        def call() -> tuple[Array]:
            kernel(a, b, r)
            return (r,)

        return call

    entries = [
        Entry("multiply", ours),
        peer("CUB DeviceTransform", with_cub),
        peer("PyTorch mul", with_torch),
        peer("torch.compile", lambda: compiled(lambda a, b: (a * b,), as_torch(p), as_torch(q))),
        peer("CuPy multiply", with_cupy),
        peer("Numba-CUDA", with_numba),
    ]
    return Problem(entries, bytes=24 * n, operations=n)


def gpu_rows(device: Device) -> list[Row]:
    most, odd = device.settings.scaled(1 << 27, 1024), device.settings.scaled(100_000_007, 1007)

    @cache
    def uploaded(seed: int) -> DeviceArray:
        return device.upload(factor(most, seed))

    def row(n: int, label: str | None) -> Row:
        return Row(
            f"multiply, {n:,} doubles",
            lambda: problem(device, uploaded(0).first(n), uploaded(1).first(n)),
            {"multiply": 0.98},
            label,
        )

    return [row(most, "multiply"), row(odd, None)]
