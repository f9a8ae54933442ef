"""The peers that are Python packages. Each is imported only when an entry asks for it."""

import importlib
import subprocess
import sys
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from .model import Array, Call, Unavailable

CPU_PACKAGES = {"NumPy": "numpy", "Numba": "numba", "scikit-learn": "sklearn"}
GPU_PACKAGES = {"PyTorch": "torch", "Triton": "triton", "CuPy": "cupy", "Numba-CUDA": "numba_cuda"}


def installed_version(module: str) -> str | None:
    """Asks another process, in case the import crashes."""
    script = f"import {module}; print({module}.__version__)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    return None if done.returncode else done.stdout.decode().split()[-1]


def load(module: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise Unavailable(f"cannot import {error.name or module}") from error


@cache
def torch() -> Any:
    module = load("torch")
    if not module.cuda.is_available():
        raise Unavailable("PyTorch sees no GPU")
    module.set_grad_enabled(False)
    return module


def compiled(function: Callable[..., tuple[Array, ...]], *arguments: Array) -> Call:
    """torch.compile, tuned for these very shapes. A CUDA graph spares it Python's time."""
    torch().compiler.reset()
    options = {"coordinate_descent_tuning": True}
    tuned = torch().compile(function, fullgraph=True, dynamic=False, options=options)
    tuned(*arguments)
    graph = torch().cuda.CUDAGraph()
    with torch().cuda.graph(graph):
        results: tuple[Array, ...] = tuned(*arguments)

    def replay(_arrays_that_the_graph_reads: object) -> tuple[Array, ...]:
        graph.replay()
        return results

    return partial(replay, (function, arguments))


def triton_gpu() -> Any:
    torch()  # whose tensors it takes
    return load("bench.triton_gpu")


def cupy() -> Any:
    return load("cupy")


@cache
def numba_gpu() -> Any:
    # Numba-CUDA still names a function that NumPy 2.5 removed.
    vars(np).setdefault("row_stack", np.vstack)
    if not load("numba.cuda").is_available():
        raise Unavailable("Numba sees no GPU")
    return load("bench.numba_gpu")


def numba_cpu() -> Any:
    return load("bench.numba_cpu")


def as_torch(array: Array) -> Array:
    return torch().as_tensor(array, device="cuda")


def as_cupy(array: Array) -> Array:
    return cupy().asarray(array)


def as_numba(array: Array) -> Array:
    return numba_gpu().cuda.as_cuda_array(array, sync=False)
