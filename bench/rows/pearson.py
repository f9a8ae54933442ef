"""Chapter 6: the correlation of every pair of rows."""

import ctypes
from functools import partial

import numpy as np

from ..data import random_array
from ..device import Device
from ..libraries import as_torch, compiled, torch
from ..model import Array, Call, Entry, Problem, Row, Steps, Tolerance, peer
from ..native import cuda_peer_call, exercise_call


def standardised(x: Array) -> tuple[Array]:
    deviations = x - x.mean(1, keepdim=True)
    return (deviations * deviations.square().sum(1, keepdim=True).rsqrt(),)


def problem(device: Device, n: int, d: int) -> Problem:
    x = device.upload(random_array(n * d, np.float32, lambda rng, count: rng.normal(size=count)))

    def ours(name: str) -> Call:
        z, r = device.empty((n, d), np.float32), device.empty((n, n), np.float32)
        return exercise_call(device.settings, name, [x, n, d, z], r)

    def with_torch() -> Call:
        rows, correlate = as_torch(x.first(n, d)), torch().corrcoef
        return lambda: (correlate(rows),)

    def with_cublas() -> Call:
        standardise = compiled(standardised, as_torch(x.first(n, d)))
        inputs = [ctypes.c_void_p(standardise()[0].data_ptr()), n, d]
        r = device.empty((n, n), np.float32)
        multiply = cuda_peer_call(device.settings, "cublas_syrk", inputs, r)

        def call() -> tuple[Array, ...]:
            standardise()
            return multiply()

        return call

    entries = [
        Entry("pearson", partial(ours, "pearson")),
        peer("cublasSsyrk, normalised and mirrored", with_cublas),
        peer("PyTorch corrcoef", with_torch),
    ]
    # Each pair once, and a multiply-add for each feature.
    return Problem(entries, Tolerance(2e-5), 4 * n * (d + n), n * (n + 1) / 2 * d, ours=ours)


def gpu_rows(device: Device) -> list[Row]:
    def row(n: int, d: int, label: str | None) -> Row:
        n, d = device.settings.scaled(n, n % 97), device.settings.scaled(d, 19)
        shape = f"{n:,} x {d:,}"
        make = partial(problem, device, n, d)
        return Row(f"correlations, {shape}", make, {"pearson": 1.0}, label, Steps("pearson", shape))

    return [row(6144, 512, "correlations"), row(4099, 1001, None)]
