"""Passwords in URIs, which are used by the call that gives them and are never recorded or shown."""

import re

MASK = "***"
# A lone name before the @ is a token only in a web address: in abfss:// it is a container. A secret key may
# hold a slash, so a port is told by its digits. Quotes end a match, which keeps JSON whole.
_USER = re.compile(
    r"""(?<=://)[^\s/:"\\\[]{0,256}:(?!\d+/)(?:[^\s"\\]|\\.){0,512}?@(?![^\s/"]{0,512}@)"""
    r"""|(?:(?<=http://)|(?<=https://))[^\s/"\\]{1,512}@""",
    re.IGNORECASE,
)
_QUERY = re.compile(r"""://[^\s"?]{1,2048}\?[^\s"\\]+""")
_SECRET = re.compile(r"([?&][\w-]{0,40}(?:sig|signature|token|key|secret|password|credential)=)[^&]*", re.I)


def without_credentials(text: str) -> str:
    """Any text, JSON too, with `MASK` for the user, the password and the signature of each URI in it."""
    if "://" not in text:
        return text
    return _QUERY.sub(lambda uri: _SECRET.sub(rf"\1{MASK}", uri[0]), _USER.sub(f"{MASK}@", text))


def lacks_credentials(uri: str) -> bool:
    """Whether this is a URI as it was recorded, which cannot be opened."""
    return f"://{MASK}@" in uri or ("://" in uri and f"={MASK}" in uri)
