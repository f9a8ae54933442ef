"""Chapter 4: w = |z|^p exp(i (p arg z + theta))."""

import cmath
from ctypes import c_float
from functools import cache, partial

import numpy as np

from ..data import random_array
from ..device import Device, DeviceArray
from ..libraries import as_cupy, as_numba, as_torch, compiled, cupy, numba_gpu, torch
from ..model import Array, Call, Entry, Problem, Row, Steps, Tolerance, peer
from ..native import exercise_call

P, THETA = 1.5, 0.25
THREADS = 256
OPERATIONS_PER_NUMBER = 30  # roughly; far too few to matter beside its 16 bytes
CUPY_BODY = """
    float modulus = powf(hypotf(z.real(), z.imag()), p), sine, cosine;
    sincosf(p * atan2f(z.imag(), z.real()) + theta, &sine, &cosine);
    w = complex<float>(modulus * cosine, modulus * sine);
"""


def problem(device: Device, z: DeviceArray) -> Problem:
    rows, cols = z.shape
    n = rows * cols
    output = partial(device.empty, z.shape, np.complex64)

    def ours(name: str) -> Call:
        inputs = [z, rows, cols, cols, c_float(P), c_float(THETA)]
        return exercise_call(device.settings, name, inputs, output())

    def with_cupy(*options: str) -> Call:
        parameters = "complex64 z, float32 p, float32 theta"
        name = f"polar_map{len(options)}"
        kernel = cupy().ElementwiseKernel(
            parameters, "complex64 w", CUPY_BODY, name, options=options
        )
        arguments = as_cupy(z), np.float32(P), np.float32(THETA), as_cupy(output())
        return lambda: (kernel(*arguments),)

    def with_torch() -> Call:
        numbers, w, power = as_torch(z), as_torch(output()), torch().pow
        return lambda: (power(numbers, P, out=w).mul_(cmath.rect(1, THETA)),)

    def with_compiler() -> Call:
        """It cannot compile complex numbers, so it gets their parts."""
        stack = torch().stack

        def map_parts(parts: Array) -> tuple[Array]:
            re, im = parts.unbind(-1)
            modulus, phase = (re * re + im * im) ** (P / 2), P * im.atan2(re) + THETA
            return (stack((modulus * phase.cos(), modulus * phase.sin()), -1),)

        return compiled(map_parts, torch().view_as_real(as_torch(z)))

    def with_numba() -> Call:
        numbers, w = as_numba(z.first(n)), as_numba(output().first(n))
        kernel = numba_gpu().polar_map[-(-n // THREADS), THREADS]

        def call() -> tuple[Array]:
            kernel(numbers, np.float32(P), np.float32(THETA), w)
            return (w,)

        return call

    entries = [
        *(Entry(name, partial(ours, name)) for name in ("polar_tuned", "polar_map")),
        peer("CuPy ElementwiseKernel", with_cupy),
        peer("CuPy with fast maths", partial(with_cupy, "--use_fast_math")),
        peer("torch.compile", with_compiler),
        peer("PyTorch pow", with_torch),
        peer("Numba-CUDA", with_numba),
    ]
    # No |w| is above 16, for which the contract allows 2e-4. This asks for more.
    return Problem(entries, Tolerance(1e-4), 16 * n, OPERATIONS_PER_NUMBER * n, ours=ours)


def gpu_rows(device: Device) -> list[Row]:
    scaled = device.settings.scaled
    side = scaled(8192, 32)

    @cache
    def numbers() -> DeviceArray:
        parts = random_array(2 * side * side, np.float32, lambda rng, n: rng.standard_normal(n))
        return device.upload(parts.view(np.complex64))

    def row(rows: int, cols: int, label: str | None) -> Row:
        return Row(
            f"polar map, {rows:,} x {cols:,}, p = {P}",
            lambda: problem(device, numbers().first(rows, cols)),
            {"polar_tuned": 1.05},
            label,
            Steps("polar_tuned", f"{rows:,} x {cols:,}") if label else None,
        )

    return [row(side, side, "polar map"), row(scaled(6007, 23), scaled(11003, 41), None)]
