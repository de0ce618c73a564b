"""How this package's loops are compiled."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from numba import njit

# numba notices a change to a function's own file, but not to those of the functions and constants it uses.
_SHARED = ("alphabet", "cuts", "lexicon", "merge", "names", "spans")
_VERSION = zlib.crc32(b"".join(Path(__file__).with_name(f"{name}.py").read_bytes() for name in _SHARED))


def _compiler(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    def decorate(function: Callable[..., Any]) -> Any:
        function.__qualname__ += f"_{_VERSION:x}"
        with suppress(RuntimeError):  # neither the install nor the user's cache folder is writable
            return njit(cache=True, **options)(function)
        return njit(**options)(function)

    return decorate


compiled = _compiler()
inlined = _compiler(inline="always")
# For loops that allocate nothing: counting references to a tuple's arrays would take most of their time.
uncounted = _compiler(_nrt=False)
