"""How loops are compiled: on first use, and cached beside the source or else in the user's cache folder.

Compiling takes seconds, which no short text should wait for: see `interpreted_if_short`.
"""

import os
import threading
import time
import warnings
import zlib
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache, cached_property, update_wrapper
from pathlib import Path
from typing import Any

import numpy as np
from numba import njit, typeof
from numba.extending import typeof_impl

INTERPRETED_CHARACTERS = 10_000  # in one call: about as long as loading the compiled loops takes
INTERPRETED_SECONDS = 1.5  # of CPU in a process: more than one command takes, whose exit would have to wait

_LONGEST_PAUSE = 0.02  # seconds
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_WAIT, _SHORT, _INSIDE_PYTHON = range(3)
_mode = ContextVar("mode", default=_WAIT)
_seconds = 0.0
_compilers: list[threading.Thread] = []


class Kernel:
    """A compiled function, which compiled code can call too."""

    def __init__(self, function: Callable[..., Any], options: dict[str, Any], checks_types: bool) -> None:
        update_wrapper(self, function)
        self._function, self._plain, self._options = function, function, options
        self._is_ready = self._is_compiling = False
        self._entry: Any = None
        self._checks_types = checks_types
        self._is_subroutine = "no_cpython_wrapper" in options

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        mode = _mode.get()
        if mode == _INSIDE_PYTHON or self._is_subroutine:
            return self._plain(*arguments, **named)
        if mode == _SHORT and not self._is_ready:
            return self._interpret(*arguments, **named)
        if self._entry is None:
            self._entry = self._enter(arguments)
        result = self._entry(*arguments, **named)
        self._is_ready = True
        return result

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._dispatcher, name)

    def __reduce__(self) -> str:
        return self._function.__name__

    def when_interpreted(self, plain: Callable[..., Any]) -> Callable[..., Any]:
        """Name the same in NumPy, for a loop over single numbers that Python would take too long over."""
        self._plain = plain
        return plain

    def _enter(self, arguments: tuple[Any, ...]) -> Any:
        return (
            self._dispatcher
            if self._checks_types
            else self._dispatcher.compile(tuple(map(typeof, arguments)))
        )

    def _interpret(self, *arguments: Any, **named: Any) -> Any:
        global _seconds
        if _seconds > INTERPRETED_SECONDS and not self._is_compiling:
            self._is_compiling = True
            # Not a daemon, or a process that ends soon would leave the cache empty for the next one too.
            kinds = tuple(map(typeof, arguments))
            compiler = threading.Thread(target=self._compile, args=(kinds,), daemon=False)
            compiler.start()
            _compilers.append(compiler)
        started, token = time.thread_time(), _mode.set(_INSIDE_PYTHON)
        try:
            with np.errstate(over="ignore"):  # hashes wrap around
                return self._plain(*arguments, **named)
        finally:
            _mode.reset(token)
            _seconds += (taken := time.thread_time() - started)
            if self._is_compiling:  # a tight loop of calls would hardly ever let the compiler have the GIL
                time.sleep(min(4 * taken, _LONGEST_PAUSE))

    def _compile(self, kinds: tuple[Any, ...]) -> None:
        self._dispatcher.compile(kinds)
        self._is_ready = True

    @cached_property
    def _dispatcher(self) -> Any:
        self._function.__qualname__ = f"{self._function.__name__}_{self._version():x}"
        dispatcher = njit(**_OPTIONS, **self._options)(self._function)
        try:
            dispatcher.enable_caching()
        except RuntimeError:
            _warn_of_no_cache()
        return dispatcher

    def _version(self) -> int:
        """numba notices a change to a function's own file, but not to the other files that it draws on."""
        kernels = [self, *(each for each in self._function.__globals__.values() if isinstance(each, Kernel))]
        return sum(map(_checksum, {Path(each._function.__code__.co_filename).parent for each in kernels}))


@typeof_impl.register(Kernel)
def _type_of_kernel(kernel: Kernel, context: object) -> Any:
    return typeof(kernel._dispatcher)


class interpreted_if_short:
    """For a short text, a kernel that is not compiled yet runs as plain Python, while a thread compiles it.

    Only for kernels that are tested both ways, as NumPy's scalars overflow where numba's are widened, and
    that always get arguments of the same types.
    """

    __slots__ = ("_is_short", "_token")

    def __init__(self, characters: int) -> None:
        self._is_short = characters <= INTERPRETED_CHARACTERS

    def __enter__(self) -> None:
        self._token = _mode.set(_SHORT if self._is_short else _WAIT)

    def __exit__(self, *error: object) -> None:
        _mode.reset(self._token)


def wait_for_compilers() -> None:
    """A process that is forked while a thread holds numba's lock would wait for that lock for ever."""
    while _compilers:
        _compilers.pop().join()


os.register_at_fork(before=wait_for_compilers)


@cache
def _checksum(folder: Path) -> int:
    return zlib.crc32(b"".join(path.read_bytes() for path in sorted(folder.glob("*.py"))))


@cache
def _warn_of_no_cache() -> None:
    warnings.warn(
        "wikivec has no folder to keep its compiled code in, so every process spends seconds compiling it. "
        "Set NUMBA_CACHE_DIR to a folder that it may write to.",
        stacklevel=1,
    )


def _compiler(checks_types: bool = True, **options: Any) -> Callable[[Callable[..., Any]], Any]:
    return lambda function: Kernel(function, options, checks_types)


compiled = _compiler()
# For one with dozens of arrays, whose types would take longer to check than a sentence takes to encode.
# Every call must give it arguments of the same types, though an array may be read-only or not.
compiled_unchecked = _compiler(checks_types=False)
inlined = _compiler(inline="always")
# For loops that allocate nothing: counting references to a tuple's arrays would take most of their time.
compiled_no_alloc = _compiler(_nrt=False)
# The same for one that only kernels call. Its way in from Python would take longer to compile than it does.
subroutine = _compiler(_nrt=False, forceinline=True, no_cpython_wrapper=True)
# The same for sums over vectors, whose terms may then be added in any order.
compiled_arithmetic = _compiler(_nrt=False, fastmath={"contract", "reassoc", "nnan"})
