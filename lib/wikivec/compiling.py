"""How loops are compiled: on first use, and cached beside the source or else in the user's cache folder.

Compiling takes seconds, which a first short text should not wait for: see `interpreted_if_short`.
"""

import warnings
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, cached_property, update_wrapper
from pathlib import Path
from typing import Any

import numpy as np
from numba import njit, typeof
from numba.extending import typeof_impl

INTERPRETED_CHARACTERS = 10_000  # in a process: about as long as loading the compiled loops takes

_is_interpreting = ContextVar("is_interpreting", default=False)
_characters = 0


class Kernel:
    """A compiled function, which compiled code can call too."""

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        update_wrapper(self, function)
        self._function, self._options = function, options

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return (self._function if _is_interpreting.get() else self._dispatcher)(*arguments, **named)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._dispatcher, name)

    def __reduce__(self) -> str:
        return self._function.__name__

    @cached_property
    def _dispatcher(self) -> Any:
        version = _version(Path(self._function.__code__.co_filename).parent)
        self._function.__qualname__ = f"{self._function.__name__}_{version:x}"
        dispatcher = njit(nogil=True, error_model="numpy", **self._options)(self._function)
        try:
            dispatcher.enable_caching()
        except RuntimeError:
            _warn_of_no_cache()
        return dispatcher


@typeof_impl.register(Kernel)
def _type_of_kernel(kernel: Kernel, context: object) -> Any:
    return typeof(kernel._dispatcher)


@contextmanager
def interpreted_if_short(characters: int) -> Iterator[None]:
    """Run kernels as plain Python, until the process has given them more than a few pages of text.

    Only for kernels that are tested both ways: NumPy's scalars overflow where numba's are widened.
    """
    global _characters
    _characters += characters + 1
    token = _is_interpreting.set(_characters <= INTERPRETED_CHARACTERS)
    try:
        with np.errstate(over="ignore"):  # hashes wrap around
            yield
    finally:
        _is_interpreting.reset(token)


@cache
def _version(folder: Path) -> int:
    """numba notices a change to a function's own file, but not to the files beside it that it draws on."""
    return zlib.crc32(b"".join(path.read_bytes() for path in sorted(folder.glob("*.py"))))


@cache
def _warn_of_no_cache() -> None:
    warnings.warn(
        "wikivec has no folder to keep its compiled code in, so every process spends seconds compiling it. "
        "Set NUMBA_CACHE_DIR to a folder that it may write to.",
        stacklevel=1,
    )


def _compiler(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    return lambda function: Kernel(function, options)


compiled = _compiler()
inlined = _compiler(inline="always")
# For loops that allocate nothing: counting references to a tuple's arrays would take most of their time.
compiled_no_alloc = _compiler(_nrt=False)
