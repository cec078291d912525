"""Running one function over many pieces of work, on several cores, with a progress bar when it is long."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

# Threads, since NumPy, Arrow and Numba release the interpreter lock and a script needs no __main__ guard for them.
# Each holds one batch in memory, which is what caps their number.
_THREADS = min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, 4)
_AHEAD = 64


def progress(steps: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    """The steps, with a bar in a notebook or terminal that goes away when they are done."""
    from tqdm.auto import tqdm

    if _in_a_notebook():
        bar = tqdm(steps, desc=label, total=total, leave=False, display=False)
        with shown_meanwhile(bar.container):
            yield from bar
    else:
        yield from tqdm(steps, desc=label, total=total, leave=False, disable=None)


@contextmanager
def shown_meanwhile(widget: Any) -> Iterator[None]:
    """In a notebook, show a widget until the block ends. One that was only closed would be saved, as an error."""
    if not _in_a_notebook():
        yield
        return
    from IPython.display import display

    nothing = {"text/plain": ""}
    place = display(widget._repr_mimebundle_() | nothing, raw=True, display_id=True)
    try:
        yield
    finally:
        place.update(nothing, raw=True)


def _in_a_notebook() -> bool:
    from tqdm import auto, std

    return auto.notebook_tqdm is not std.tqdm


def each(
    work: Callable[[T], R], pieces: Iterable[T], *, label: str, long: int = 4, executor: Any = None
) -> Iterable[R]:
    """``work(piece)`` for each piece, in order, with progress from ``long`` pieces up or if their number is unknown.

    Only a few pieces are taken ahead, so a stream of them needs bounded memory. ``executor`` is a Dask client or an
    executor from ``concurrent.futures``.
    """
    total = len(pieces) if isinstance(pieces, Sized) else None
    if executor is None and total is not None and total < 2:
        return map(work, pieces)
    results = _in_order(
        work, pieces, executor.get_executor(pure=False) if hasattr(executor, "get_executor") else executor
    )
    return progress(results, label, total) if total is None or total >= long else results


def _in_order(work: Callable[[T], R], pieces: Iterable[T], executor: Executor | None) -> Iterator[R]:
    waiting: deque[Future[R]] = deque()
    with ThreadPoolExecutor(_THREADS) if executor is None else nullcontext(executor) as pool:
        try:
            for piece in pieces:
                waiting.append(pool.submit(work, piece))
                if len(waiting) > (2 * _THREADS if executor is None else _AHEAD):
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        finally:
            for future in waiting:  # After an error or an interrupt, start nothing new.
                future.cancel()
