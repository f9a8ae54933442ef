"""Chapter 6: Euclidean silhouettes."""

from ctypes import c_int
from functools import partial

import numpy as np

from ..data import clustered_points
from ..device import Device
from ..libraries import as_torch, compiled, load, torch, triton_gpu
from ..model import Array, Call, Entry, Problem, Row, Steps, Tolerance, peer
from ..native import exercise_call
from ..settings import Settings

EUCLIDEAN = c_int(0)
TOLERANCE = Tolerance(1e-4)
ROWS_AT_ONCE = 4096  # of the distance matrix, which need not fit in memory


def torch_silhouettes(x: Array, labels: Array, k: int) -> Array:
    own = labels.long()[:, None]
    members = torch().nn.functional.one_hot(own[:, 0], k).float()
    sizes = members.sum(0)
    sums = x.new_empty(len(x), k)
    for first in range(0, len(x), ROWS_AT_ONCE):
        part = slice(first, first + ROWS_AT_ONCE)
        distances = torch().cdist(x[part], x)
        distances.diagonal(first).zero_()  # cdist leaves rounding errors there
        torch().mm(distances, members, out=sums[part])
        del distances
    return scores(sums, sizes, own)[0]


def scores(sums: Array, sizes: Array, own: Array) -> tuple[Array]:
    """From each point's sum of distances to each cluster."""
    others = sizes[own[:, 0]] - 1
    a = sums.gather(1, own)[:, 0] / others
    b = (sums / sizes).scatter_(1, own, float("inf")).amin(1)
    return (((b - a) / a.maximum(b)).masked_fill_(others == 0, 0),)


def triton_call(x: Array, labels: Array, k: int) -> Call:
    """The points are sorted by cluster and padded beforehand, which flatters it."""
    kernels, sizes = triton_gpu(), labels.bincount()
    rooms = -(-sizes // kernels.PADDING) * kernels.PADDING
    starts = torch().nn.functional.pad(rooms.cumsum(0), (1, 0)).int()
    moves = starts[:-1] - (sizes.cumsum(0) - sizes)
    place_of = labels.argsort().argsort() + moves[labels]
    places, features = int(starts[-1]), 1 << (max(x.shape[1], 16) - 1).bit_length()
    points, lengths = x.new_zeros(places, features), x.new_full((places,), -float("inf"))
    points[place_of, : x.shape[1]], lengths[place_of] = x, x.square().sum(1)
    sums = x.new_zeros(k, places)
    own = labels.long()[:, None]
    score = compiled(lambda table: scores(table.T[place_of], sizes, own), sums)
    kernel = kernels.sum_distances[lambda config: (places // config["ROWS"], k)]

    def call() -> tuple[Array, ...]:
        kernel(points, lengths, starts, sums, places, features)
        return score()

    return call


def gpu_problem(device: Device, n: int, d: int, k: int, even: bool) -> Problem:
    x, labels = map(device.upload, clustered_points(n, d, k, even))

    def ours(name: str) -> Call:
        inputs = [x, labels, n, d, k, EUCLIDEAN]
        return exercise_call(device.settings, name, inputs, device.empty(n, np.float32))

    def with_torch() -> Call:
        points, clusters = as_torch(x), as_torch(labels)
        return lambda: (torch_silhouettes(points, clusters, k),)

    ladder = ("silhouette_tuned", "silhouette_tiled", "silhouette_cuda")
    # The floor counts arithmetic in float, much of which the tensor cores spare the first.
    entries = [Entry(name, partial(ours, name), skips_work=name == ladder[0]) for name in ladder]
    entries += [peer("PyTorch cdist and matmul", with_torch)]
    entries += [peer("Triton, 3xTF32", lambda: triton_call(as_torch(x), as_torch(labels), k))]
    # Each pair once: a subtraction and a multiply-add for each feature, a root and two additions.
    operations = n * (n - 1) / 2 * (2 * d + 3)
    return Problem(entries, TOLERANCE, 4 * n * (d + 2), operations, ours=ours)


def gpu_rows(device: Device) -> list[Row]:
    def row(n: int, d: int, k: int, even: bool) -> Row:
        n = device.settings.scaled(n, 70)
        return Row(
            f"silhouette, {n:,} x {d}, {k} {'even' if even else 'uneven'} clusters",
            partial(gpu_problem, device, n, d, k, even),
            {"silhouette_tuned": 1.2},
            "silhouette" if even else None,
            Steps("silhouette_tuned", f"{n:,} x {d}"),
        )

    return [row(65536, 32, 16, True), row(60013, 21, 7, False), row(30011, 100, 10, False)]


def cpu_problem(settings: Settings, n: int, d: int, k: int) -> Problem:
    x, labels = clustered_points(n, d, k)

    def ours(name: str) -> Call:
        inputs = [x, labels, n, d, k, EUCLIDEAN]
        return exercise_call(settings, name, inputs, np.full(n, np.nan, np.float32))

    def with_sklearn() -> Call:
        silhouettes = load("sklearn.metrics").silhouette_samples
        return lambda: (silhouettes(x, labels),)

    ladder = ("silhouette_openmp", "silhouette_serial")
    entries = [Entry(name, partial(ours, name)) for name in ladder]
    return Problem([*entries, peer("scikit-learn", with_sklearn)], TOLERANCE)


def cpu_rows(settings: Settings) -> list[Row]:
    n, d, k = settings.scaled(4099, 99), 32, 16
    title = f"silhouette, {n:,} x {d}, {k} even clusters"
    return [Row(title, partial(cpu_problem, settings, n, d, k), {"silhouette_openmp": None})]
