"""Chapter 3: sums of rows and columns, and the mean and standard deviation of rows."""

import ctypes
from functools import cache, partial

import numpy as np

from ..data import random_array
from ..device import Device, DeviceArray
from ..libraries import as_cupy, as_torch, compiled, cupy, torch
from ..model import Array, Call, Entry, Problem, Row, Steps, Tolerance, peer
from ..native import cuda_peer_call, exercise_call

ROW_LADDER = ("row_sum_tuned", "row_sum_warp", "row_sum_block", "row_sum_thread")
COLUMN_LADDER = ("col_sum_tuned", "col_sum")
# Rows, columns, target.
ROW_SHAPES = (
    (16384, 16384, 0.98),
    (1 << 21, 128, 1.0),
    (128, 1 << 21, 1.0),
    (16001, 16411, 0.98),
    (3_000_017, 87, 0.98),
    (38_000_009, 7, 0.98),
)
COLUMN_SHAPES = (
    (16384, 16384, 0.98),
    (1 << 21, 128, 1.0),
    (128, 1 << 21, 0.98),
    (16001, 16411, 0.98),
    (3_000_017, 87, 0.98),
    (127, 2_100_001, 0.98),
    (487, 551_001, 0.98),
)
WITHOUT_STEPS = ((16001, 16411), (3_000_017, 87), (487, 551_001), (8_000_009, 33), (260_003, 1031))
MEAN_SHAPES = (
    (1 << 21, 128, 1.0),
    (1_200_007, 220, 1.0),
    (38_000_009, 7, 1.0),
    (8_000_009, 33, 1.0),
    (3_000_017, 87, 1.0),
    (260_003, 1031, 1.0),
    (16001, 16411, 1.0),
    (128, 1 << 21, 1.0),
)


def sums_problem(device: Device, x: DeviceArray, axis: int) -> Problem:
    settings, (rows, cols) = device.settings, x.shape
    output = partial(device.empty, x.shape[1 - axis], np.float32)

    def ours(name: str) -> Call:
        return exercise_call(settings, name, [x, rows, cols], output())

    def with_cub() -> Call:
        starts = device.upload(np.arange(0, rows * cols + 1, cols, np.int32))
        return device.cub_call("cub_row_sum", [x, rows, starts], output())

    def with_cublas() -> Call:
        ones = device.upload(np.ones(x.shape[axis], np.float32))
        inputs = [x, rows, cols, ctypes.c_bool(axis == 1), ones]
        return cuda_peer_call(settings, "cublas_sums", inputs, output())

    def with_torch() -> Call:
        matrix, sums, add = as_torch(x), as_torch(output()), torch().sum
        return lambda: (add(matrix, axis, out=sums),)

    def with_torch_product() -> Call:
        matrix = as_torch(x) if axis == 1 else as_torch(x).T
        ones, sums, product = matrix.new_ones(x.shape[axis]), as_torch(output()), torch().mv
        return lambda: (product(matrix, ones, out=sums),)

    def with_cupy() -> Call:
        matrix = as_cupy(x)
        return lambda: (matrix.sum(axis),)

    def with_compiler() -> Call:
        return compiled(lambda matrix: (matrix.sum(axis),), as_torch(x))

    entries = [Entry(name, partial(ours, name)) for name in (COLUMN_LADDER, ROW_LADDER)[axis]]
    entries += [peer("CUB DeviceSegmentedReduce", with_cub)] if axis == 1 else []
    entries += [
        peer("cuBLAS gemv", with_cublas),
        peer("PyTorch sum", with_torch),
        peer("PyTorch mv", with_torch_product),
        peer("torch.compile", with_compiler),
        peer("CuPy sum", with_cupy),
    ]
    moved = 4 * (rows * cols + x.shape[1 - axis])
    return Problem(entries, bytes=moved, operations=rows * cols, ours=ours)


def in_two_passes(matrix: Array) -> tuple[Array, Array]:
    means = matrix.mean(1)
    return means, (matrix - means[:, None]).square().mean(1).sqrt()


def mean_problem(device: Device, x: DeviceArray) -> Problem:
    rows, cols = x.shape

    def ours(name: str) -> Call:
        means, stds = device.empty(rows, np.float32), device.empty(rows, np.float32)
        return exercise_call(device.settings, name, [x, rows, cols], means, stds)

    def with_torch() -> Call:
        matrix, std_mean = as_torch(x), torch().std_mean
        return lambda: tuple(std_mean(matrix, 1, correction=0))[::-1]

    def with_compiler() -> Call:
        """A row that a block can hold is best read twice, and a longer one once."""
        std_mean = torch().std_mean

        def in_one_pass(matrix: Array) -> tuple[Array, ...]:
            return tuple(std_mean(matrix, 1, correction=0))[::-1]

        return compiled(in_two_passes if cols <= 2048 else in_one_pass, as_torch(x))

    def with_cupy() -> Call:
        matrix, mean, std = as_cupy(x), cupy().mean, cupy().std
        return lambda: (mean(matrix, 1), std(matrix, 1))

    entries = [
        Entry("mean_std", partial(ours, "mean_std")),
        peer("PyTorch std_mean", with_torch),
        peer("torch.compile", with_compiler),
        peer("CuPy mean and std", with_cupy),
    ]
    return Problem(entries, Tolerance(2e-5), 4 * rows * (cols + 2), 3 * rows * cols, ours=ours)


def gpu_rows(device: Device) -> list[Row]:
    scaled = device.settings.scaled

    @cache
    def numbers() -> DeviceArray:
        """Whole numbers from 0 to 7: no sum here rounds, so all must agree exactly."""
        count = scaled(1 << 28, 64 * 64)
        return device.upload(
            random_array(count, np.float32, lambda rng, n: rng.integers(0, 8, n, np.uint8))
        )

    def row(work: str, rung: str, shape: tuple[int, int, float | None], on_roofline: bool) -> Row:
        rows, cols = (scaled(side, side % 61 + 1) for side in shape[:2])

        def make() -> Problem:
            x = numbers().first(rows, cols)
            if rung == "mean_std":
                return mean_problem(device, x)
            return sums_problem(device, x, axis=int(rung in ROW_LADDER))

        title = f"{work}, {rows:,} x {cols:,}"
        steps = None if shape[:2] in WITHOUT_STEPS else Steps(rung, f"{rows:,} x {cols:,}")
        return Row(title, make, {rung: shape[2]}, work if on_roofline else None, steps)

    return [
        *(row("row sums", ROW_LADDER[0], s, i == 0) for i, s in enumerate(ROW_SHAPES)),
        *(row("column sums", COLUMN_LADDER[0], s, False) for s in COLUMN_SHAPES),
        *(row("mean and std", "mean_std", s, i == 0) for i, s in enumerate(MEAN_SHAPES)),
    ]
