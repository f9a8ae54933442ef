"""Triton's kernels."""

import triton
import triton.language as tl

PADDING = 128  # each cluster's places are a multiple of this, and of every block's side
CONFIGS = [
    triton.Config({"ROWS": rows, "COLUMNS": columns}, num_warps=warps, num_stages=stages)
    for rows, columns, warps, stages in (
        (128, 128, 8, 2),
        (128, 64, 4, 3),
        (128, 64, 8, 3),
        (64, 128, 4, 2),
        (64, 64, 4, 3),
        (128, 32, 8, 3),
        (64, 32, 4, 2),
    )
]


@triton.autotune(CONFIGS, key=["places", "FEATURES"])
@triton.jit
def sum_distances(
    x: tl.tensor,
    lengths: tl.tensor,
    starts: tl.tensor,
    sums: tl.tensor,
    places: tl.tensor,
    FEATURES: tl.constexpr,
    ROWS: tl.constexpr,
    COLUMNS: tl.constexpr,
) -> None:
    """Each point's distances to one cluster, by three TF32 products for each float one.

    Padding has a squared length of minus infinity, and so a distance of 0.
    """
    rows, features = tl.program_id(0) * ROWS + tl.arange(0, ROWS), tl.arange(0, FEATURES)
    cluster = tl.program_id(1)
    own = -2 * tl.load(x + rows[:, None] * FEATURES + features[None, :])
    own_lengths = tl.load(lengths + rows)
    total = tl.zeros((ROWS,), tl.float32)
    for first in range(tl.load(starts + cluster), tl.load(starts + cluster + 1), COLUMNS):
        columns = tl.multiple_of(first, COLUMNS) + tl.arange(0, COLUMNS)
        others = tl.load(x + columns[None, :] * FEATURES + features[:, None])
        squares = tl.dot(own, others, input_precision="tf32x3")
        squares += own_lengths[:, None] + tl.load(lengths + columns)[None, :]
        total += tl.sum(tl.sqrt(tl.maximum(squares, 0.0)), 1)
    tl.store(sums + cluster * places + rows, total)
