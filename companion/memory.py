"""Keeps work on large pictures within a Pi's memory."""

import ctypes
import gc
import platform
import threading
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_SMALL_BLOCK, _FRAME_BLOCK = 128 * 2**10, 16 * 2**20
"""Bytes. Blocks from this size on go back to the system when freed. Doing so with every frame would slow play."""
_turn = threading.Lock()


def share_one_heap() -> None:
    """Call before any thread starts. glibc would give each a heap of its own, whose free end is never given back."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def heavy_work(job: Callable[[], T]) -> T:
    """One such job runs at a time, and leaves none of its memory behind."""
    with _turn:
        _give_back_from(_SMALL_BLOCK)
        try:
            return job()
        finally:
            gc.collect()
            _give_back_from(_FRAME_BLOCK)


def _give_back_from(size: int) -> None:
    """glibc keeps freed blocks for the thread that used them, so the peaks of several uploads would add up."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.malloc_trim(0)
        libc.mallopt(_M_MMAP_THRESHOLD, size)
        libc.mallopt(_M_TRIM_THRESHOLD, 2 * size)
