"""Compiling a function with Numba. Only modules that are imported late may import this one."""

from collections.abc import Callable
from typing import Any

from numba import njit


def kernel(function: Callable[..., Any], **options: Any) -> Any:
    """The function, compiled when first called, and free of the interpreter lock.

    Its machine code is kept for the next run, unless there is no folder that Numba may write to.
    """
    try:
        return njit(cache=True, nogil=True, **options)(function)
    except RuntimeError:
        return njit(nogil=True, **options)(function)
