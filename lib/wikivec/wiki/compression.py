"""Open input files, compressed or not, and check that a bz2 file is whole."""

import bz2
import gzip
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import BinaryIO

from wikivec.errors import InputError
from wikivec.store.files import Files

_OPENERS: dict[str, Callable[..., BinaryIO]] = {"gz": gzip.open, "bz2": bz2.open}  # type: ignore[dict-item]
# Spark goes by the suffix, so the content must agree with it.
_SIGNATURES = {
    "gz": b"\x1f\x8b",
    "bz2": b"BZh",
    "7z": b"7z\xbc\xaf",
    "zip": b"PK\x03\x04",
    "xz": b"\xfd7zXZ",
    "zst": b"\x28\xb5\x2f\xfd",
}
CUT_SHORT = "is cut short; download or copy it again"
NOT_UTF8 = "is not UTF-8 text; save it as UTF-8"

_BLOCK, _STREAM_END = 0x314159265359, 0x177245385090  # 48 bits at any bit offset, then a 32-bit checksum
_CHUNK = 1 << 24
_MARKER_BYTES = 11  # the most that a marker and its checksum can touch


@contextmanager
def open_input(files: Files, path: str) -> Iterator[BinaryIO]:
    """The decompressed bytes of a file. A fault met while reading them names the file."""
    suffix = path.rpartition(".")[2]
    with files.open(path) as stream:
        start = stream.read(8)
        stream.seek(0)
        packing = next((name for name, signature in _SIGNATURES.items() if start.startswith(signature)), None)
        if not start:
            raise InputError(path, "is empty")
        if packing is not None and packing not in _OPENERS:
            raise InputError(path, f"is a {packing} archive: unpack it, or use gzip or bz2")
        if packing is not None and packing != suffix:
            raise InputError(path, f"is compressed, so its name must end in .{packing}")
        if packing is None and suffix in _OPENERS:
            raise InputError(path, f"is named .{suffix}, but is not compressed that way")
        try:
            yield _OPENERS[packing](stream) if packing else stream
        except EOFError as error:
            raise InputError(path, CUT_SHORT) from error
        except UnicodeDecodeError as error:
            raise InputError(path, NOT_UTF8) from error
        except (OSError, zlib.error) as error:
            if getattr(error, "errno", None) or getattr(error, "filename", None):
                raise  # a fault of a disk, not of the content
            raise InputError(path, f"is damaged: {error}") from error


def check_bz2(files: Files, path: str) -> None:
    """Check, without decompressing, that no block of a bz2 file is missing.

    Spark checks each block that it finds, but finds them by searching for their marker: it passes
    silently over a block whose marker is damaged. Each stream ends with a checksum of its blocks'
    checksums, which shows that.
    """
    combined, end = 0, None  # `end` is the offset after the last stream, unless a stream is open
    with files.open(path) as stream:
        for bit, marker, checksum in _markers(stream):
            if end is not None and bit != (end + 4) * 8:  # a stream opens with the four bytes "BZh9"
                raise InputError(path, f"is damaged: no bz2 stream follows byte {end:,}")
            if marker == _BLOCK:
                combined, end = (combined << 1 & 0xFFFFFFFF | combined >> 31) ^ checksum, None
            elif checksum == combined:
                combined, end = 0, (bit + 80 + 7) // 8
            else:
                raise InputError(path, f"is damaged: the bz2 checksum at byte {bit // 8:,} does not match")
    if end != files.status(path).size:
        raise InputError(path, CUT_SHORT)


def _markers(stream: BinaryIO) -> Iterator[tuple[int, int, int]]:
    """The bit offset, the marker and the checksum of each block and stream end, in order."""
    window, offset = b"", 0
    while True:
        chunk = stream.read(_CHUNK)
        window += chunk
        searched = max(0, len(window) - _MARKER_BYTES) if chunk else len(window)
        found = []
        for marker in (_BLOCK, _STREAM_END):
            for shift in range(8):
                whole_bytes = (marker << 8 - shift).to_bytes(7)[1:6]
                at = 0
                while 0 <= (at := window.find(whole_bytes, at + 1)) <= searched:
                    bits = int.from_bytes(window[at - 1 : at + 10].ljust(11, b"\0"))
                    bits = bits >> 8 - shift & (1 << 80) - 1
                    if bits >> 32 == marker and (at - 1) * 8 + shift + 80 <= len(window) * 8:
                        found.append(((offset + at - 1) * 8 + shift, marker, bits & 0xFFFFFFFF))
        yield from sorted(found)
        if not chunk:
            return
        window, offset = window[searched:], offset + searched
