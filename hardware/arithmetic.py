"""Whether numpy multiplies matrices as fast as this machine can. The reader is built on such products."""

import timeit
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

SIDE = 384
LEAST_SPEEDUP = 1.5
"""Over numpy's own plain loops, so that it holds on any processor. On x86, OpenBLAS gives 5 and the reference 0.3."""


@dataclass(frozen=True)
class Speed:
    gigaflops: float
    speedup: float

    @property
    def is_slow(self) -> bool:
        return self.speedup < LEAST_SPEEDUP


def time_a_product() -> Speed:
    matrix = np.random.default_rng(0).random((SIDE, SIDE), np.float32)
    with_blas = _seconds(lambda: matrix @ matrix)
    without = _seconds(lambda: np.einsum("ij,jk->ik", matrix, matrix))
    return Speed(2 * SIDE**3 / with_blas / 1e9, without / with_blas)


def _seconds(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=7))
