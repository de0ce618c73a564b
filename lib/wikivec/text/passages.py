"""Cut a text into passages: at sections, then paragraphs, then sentences, to a set length."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

Sections = Sequence[Mapping[str, Any]]  # as in the articles table
Span = tuple[int, int]

BYTES_PER_CHARACTER = 3  # of UTF-8, so 300 Chinese characters are as long as 900 letters of English
SHORTEST_SHARE = 1 / 4  # of the length, for a passage that is cut from a longer section
HEADING_CHARACTERS = 12  # a line as short may be a heading that no markup shows, and goes with what follows

_CLOSING = "[\"'”’」』）)]*"
# Each finds the last place of its kind. The best kind comes first.
_BREAKS = [
    re.compile(f"(?s).*(?:{pattern})")
    for pattern in (
        rf"\n(?<=[^\n]{{{HEADING_CHARACTERS}}}\n)",
        r"\n",
        rf"[。！？।؟]+{_CLOSING}|[.!?](?<!\b[A-Z]\.){_CLOSING}\s",
        r"[，；、：]|[,;:]\s",
        r"\s",
    )
]
_SPACE = re.compile(r"\s*")


def cut_passages(text: str, sections: Sections | None, length: int) -> list[Span]:
    """Spans of at most `length` Chinese characters, which hold all of the text but the space between them."""
    size = length * BYTES_PER_CHARACTER
    return [span for start, end in _bodies(text, sections or ()) for span in _cut(text, start, end, size)]


def heading_of(sections: Sections | None, end: int) -> str | None:
    """Of the section in which a passage ends. The lead has none."""
    return next((each["heading"] for each in reversed(sections or ()) if each["start"] < end), None)


def _bodies(text: str, sections: Sections) -> list[Span]:
    """A heading with no text of its own joins the next section, or at the end, the one before."""
    starts, is_bare = [0], False
    ends = [*(each["start"] for each in sections[1:]), len(text)]
    for section, end in zip(sections, ends, strict=False):
        if not is_bare:
            starts.append(section["start"])
        is_bare = "\n" not in text[section["start"] : end].strip()
    if is_bare:
        starts.pop()
    return list(zip(starts, [*starts[1:], len(text)], strict=True))


def _cut(text: str, start: int, end: int, size: int) -> Iterator[Span]:
    end = start + len(text[start:end].rstrip())
    while (start := _SPACE.match(text, start, end).end()) < end:  # type: ignore[union-attr]
        window = text[start : min(end, start + size)].encode(errors="replace")[:size]
        stop = start + len(window.decode(errors="ignore"))
        if stop < end:
            shortest = int(SHORTEST_SHARE * (stop - start))
            stop = min(stop, end - shortest)
            found = (pattern.match(text, start + shortest, stop) for pattern in _BREAKS)
            stop = next((match.end() for match in found if match), stop)
        yield start, start + len(text[start:stop].rstrip())
        start = stop
