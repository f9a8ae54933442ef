"""Chapter 7: escape counts, in float."""

import ctypes
from functools import cache, partial
from typing import Any

import numpy as np

from ..device import Device
from ..libraries import as_cupy, as_numba, cupy, load, numba_cpu, numba_gpu
from ..model import Array, Call, Entry, Problem, Row, Steps, Tolerance, Unavailable, peer
from ..native import exercise_call
from ..settings import Settings

TUNED, PLAIN = "mandelbrot_tuned", "mandelbrot_tuned, no shortcuts"
OPERATIONS_PER_STEP = 4  # three multiply-adds and a doubling
BLOCK = (8, 32)  # a little faster than 16 x 16
CUPY_BODY = """
    const int x = (int)i % width, y = (int)i / width;
    const float c_re = re0 + (x - width / 2) * scale, c_im = im0 + (y - height / 2) * scale;
    float re = 0, im = 0;
    int steps = 0;
    for (; steps < limit; steps++) {
        const float next_re = re * re - im * im + c_re;
        im = 2 * re * im + c_im;
        re = next_re;
        if (re * re + im * im > 4) break;
    }
    count = steps;
"""


class View(ctypes.Structure):
    _fields_ = [
        *((name, ctypes.c_int) for name in ("width", "height", "limit")),
        *((name, ctypes.c_float) for name in ("center_re", "center_im", "scale")),
    ]

    def plane(self) -> list[Any]:
        return [np.float32(value) for value in (self.center_re, self.center_im, self.scale)]

    def title(self, scene: str) -> str:
        return f"Mandelbrot, {scene}, {self.width:,} x {self.height:,}, {self.limit:,} iterations"


@cache
def numba_kernel(fastmath: bool) -> Any:
    kernels = numba_gpu()
    compile_kernel = kernels.cuda.jit(kernels.MANDELBROT_SIGNATURE, fastmath=fastmath)
    return compile_kernel(kernels.mandelbrot)


def gpu_problem(device: Device, view: View, may_differ: float) -> Problem:
    output = partial(device.empty, (view.height, view.width), np.int32)

    def ours(name: str) -> Call:
        return exercise_call(device.settings, name, [view], output())

    def with_numba(fastmath: bool) -> Call:
        grid = -(-view.width // BLOCK[0]), -(-view.height // BLOCK[1])
        kernel, counts = numba_kernel(fastmath)[grid, BLOCK], as_numba(output())
        arguments = counts, np.int32(view.limit), *view.plane()

        def call() -> tuple[Array]:
            kernel(*arguments)
            return (counts,)

        return call

    def with_cupy(*options: str) -> Call:
        parameters = "int32 width, int32 height, int32 limit, float32 re0, float32 im0, "
        kernel = cupy().ElementwiseKernel(
            parameters + "float32 scale",
            "int32 count",
            CUPY_BODY,
            f"mandelbrot{len(options)}",
            options=options,
        )
        sizes = map(np.int32, (view.width, view.height, view.limit))
        arguments = *sizes, *view.plane(), as_cupy(output())
        return lambda: (kernel(*arguments),)

    entries = [
        Entry(TUNED, partial(ours, TUNED), skips_work=True),
        Entry(PLAIN, partial(ours, "mandelbrot_tuned.plain")),
        Entry("mandelbrot_cuda", partial(ours, "mandelbrot_cuda")),
        peer("Numba-CUDA", partial(with_numba, False)),
        peer("Numba-CUDA, fastmath", partial(with_numba, True)),
        peer("CuPy ElementwiseKernel", with_cupy),
        peer("CuPy with fast maths", partial(with_cupy, "--use_fast_math")),
    ]
    try:
        counts = device.download(ours("mandelbrot_cuda")()[0])
        steps = int(np.minimum(counts + 1, view.limit).sum(dtype=np.int64))
    except Unavailable:
        steps = 0
    pixels = view.width * view.height
    operations = OPERATIONS_PER_STEP * steps
    return Problem(entries, Tolerance(share=may_differ), 4 * pixels, operations, ours=ours)


def gpu_rows(device: Device) -> list[Row]:
    def view(width: int, height: int, limit: int, re: float, im: float, span: float) -> View:
        shrink = device.settings.scaled(1, 100)
        return View(width // shrink, height // shrink, limit, re, im, span / (height // shrink))

    # Near the edge of the set rounding decides the count, so the closer the view, the more differ.
    scenes = (
        ("whole set", view(4096, 3200, 1024, -0.6375, 0, 2.5), 0.01, 2.5, 8.0),
        ("seahorse valley", view(4096, 3200, 2048, -0.7408, 0.1318, 0.02), 0.12, 2.5, 7.0),
        ("upper bulb", view(3001, 2503, 1500, -0.12, 0.83, 0.33), 0.03, None, None),
    )
    return [
        Row(
            shown.title(scene),
            partial(gpu_problem, device, shown, may_differ),
            {PLAIN: plain, TUNED: tuned},
            "Mandelbrot" if scene == "whole set" else None,
            Steps(TUNED, scene),
        )
        for scene, shown, may_differ, plain, tuned in scenes
    ]


def cpu_problem(settings: Settings, view: View) -> Problem:
    output = partial(np.full, (view.height, view.width), -1, np.int32)

    def ours(name: str) -> Call:
        return exercise_call(settings, name, [view], output())

    def with_numba(rows_at_once: int) -> Call:
        draw, chunks = numba_cpu().mandelbrot, load("numba").parallel_chunksize
        counts, plane = output(), view.plane()

        def call() -> tuple[Array]:
            with chunks(rows_at_once):
                draw(counts, view.limit, *plane)
            return (counts,)

        return call

    ladder = ("mandelbrot_simd", "mandelbrot_openmp", "mandelbrot_serial")
    entries = [Entry(name, partial(ours, name)) for name in ladder]
    entries += [
        peer("Numba parallel, static", partial(with_numba, 0)),
        peer("Numba parallel, dynamic", partial(with_numba, 4)),
    ]
    return Problem(entries, Tolerance(share=0.001))


def cpu_rows(settings: Settings) -> list[Row]:
    view = View(1024, 800, 30, -0.6375, 0, 2.5 / 800)
    make = partial(cpu_problem, settings, view)
    return [Row(view.title("default view"), make, {"mandelbrot_simd": 4.0})]
