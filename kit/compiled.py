"""Compiling a function with Numba. Only modules that are imported late may import this one."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic


def kernel(function: Callable[..., Any], **options: Any) -> Any:
    """The function, compiled when first called, and free of the interpreter lock.

    Its machine code is kept for the next run, unless there is no folder that Numba may write to.
    """
    try:
        return njit(cache=True, nogil=True, **options)(function)
    except RuntimeError:
        return njit(nogil=True, **options)(function)


def _prefetch(_context: Any, address: Any) -> Any:
    """In a kernel: ask the processor to start fetching the memory at this address. It changes no result."""

    def build(_context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        pointer, number = builder.inttoptr(arguments[0], ir.IntType(8).as_pointer()), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer.type, number, number, number])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer.type], kind)
        builder.call(function, [pointer, number(0), number(2), number(1)])  # To read, into the second cache, as data.

    return types.void(address), build


prefetch: Any = intrinsic(_prefetch)
