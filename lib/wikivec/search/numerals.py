"""One spelling for the numbers in a name: 路易十四, Louis XIV and 一九九七年 all get digits."""

import re

_DIGITS = dict(zip("〇零一二两三四五六七八九", "001223456789", strict=True))
_UNITS = {"十": 10, "廿": 20, "卅": 30, "百": 100, "千": 1000}
_ROMAN = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
# A Roman numeral follows a word. As the first, it is far more often a letter.
_NUMERAL = re.compile(
    f"([{''.join([*_DIGITS, *_UNITS])}]+)|(?<=[^a-z])(?=[ivx])(x{{0,3}})(ix|iv|v?i{{0,3}})(?![a-z])"
)


def with_digits(key: str) -> str:
    """For a name in lower case and simplified characters."""
    return _NUMERAL.sub(_digits, key)


def _digits(found: re.Match[str]) -> str:
    if not found[1]:
        return str(10 * len(found[2]) + _ROMAN.index(found[3]))
    if _UNITS.keys().isdisjoint(found[1]):
        return "".join(map(_DIGITS.__getitem__, found[1]))
    total = digit = 0
    for letter in found[1]:
        if letter in _UNITS:
            total, digit = total + (digit or 1) * _UNITS[letter], 0
        else:
            digit = int(_DIGITS[letter])
    return str(total + digit)
