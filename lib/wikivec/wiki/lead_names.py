"""The other names that an article's first paragraph gives its subject: in bold, and in its first brackets."""

import re

from wikivec.script.chinese import fold
from wikivec.wiki.wikitext.marks import ASIDE

LEAD_CHARACTERS = 400  # of clean text, within which names are looked for
_MARKUP_CHARACTERS = 4000
_LONGEST_NAME = 80

_BOLD = re.compile(r"'''+([^'\n](?:[^'\n]|'(?!'')){0,200})'''")
# What is left between these is a name, or a template's name or argument, which the clean text does not hold.
_MARKUP = re.compile(r"''|\[\[(?:[^|\]]*\|)?|\]\]|\{\{[^|}]*\|(?:[\w-]{2,8}\|)?|-\{|\}-|[{}]|<[^<>]*>")

_BRACKETS = re.compile(r"[(（]((?:[^()（）]|[(（][^()（）]*[)）])*)[)）]")
_INNER_BRACKETS = re.compile(r"[(（][^()（）]*[)）]")
_SENTENCE_END = re.compile(r"。|[^\W\d_]{4}\. ")
# Not the comma in King's College, Hong Kong, whose second part is no name of the college.
_SEPARATOR = re.compile(r"[;，；、/／]|,(?! ?[A-Z])|(?<![A-Za-z.]),| or |或者|或| 또는 ")
_LABEL = re.compile(
    r".*[:：]|(?:also |formerly |better )?(?:known as|called|born|abbreviated(?: as)?) "
    r"|[^\x00-\x7f]{0,4}?(?:[叫嗌称稱译譯][做作为為]?|[缩縮简簡][写寫][做作为為]?|[原本全别別又学學文]名[叫系係为為]?)"
    r"|[^\x00-\x7f]{1,5}[文语語](?:名|系|係|是)?(?= ?[A-Za-z\"「“])"
)
_QUOTES = " \t\"'“”‘’「」『』《》〈〉"
_DATE = re.compile(r"\d{3}|\d ?[年月日년월일]|^\W*\d+\W*$")


def bold_names(title: str, wikitext: str, text: str) -> list[str]:
    """What is bold in the wikitext and stands in the first paragraph of its clean `text`, as spelt there."""
    marked = _BOLD.findall(wikitext[:_MARKUP_CHARACTERS].partition("\n==")[0].partition(ASIDE)[0])
    if not (names := [_MARKUP.sub("", name).strip(_QUOTES) for name in marked if name != title]):
        return []
    lead = _lead(text)
    folded, own = fold(lead), fold(title)
    places = ((folded.find(key), len(key)) for key in map(fold, names) if len(key) > 1 and key != own)
    return list(dict.fromkeys(lead[start : start + size] for start, size in places if start >= 0))


def bracketed_names(text: str) -> list[str]:
    """From the brackets of the first sentence: `Bruce Lee` in 李小龙（英语：Bruce Lee，1940年－1973年）."""
    lead = _lead(text)
    found = _BRACKETS.search(lead)
    if found is None or found.start() > _LONGEST_NAME or _SENTENCE_END.search(lead, 0, found.start()):
        return []
    names: list[str] = []
    for part in _SEPARATOR.split(_INNER_BRACKETS.sub("", found[1])):
        part = part.strip()
        label = _LABEL.match(part)
        name = part[label.end() if label else 0 :].strip(_QUOTES)
        if 1 < len(name) <= _LONGEST_NAME and not _is_date(name):
            names += name, name.partition(",")[0]
    return list(dict.fromkeys(names))


def _lead(text: str) -> str:
    return text[:LEAD_CHARACTERS].partition("\n")[0]


def _is_date(part: str) -> bool:
    """A name may hold a number too, as Apollo 13 and Blade Runner 2049 do."""
    has_words = re.match(r"\D*[A-Za-z]{3}", part) and not re.search(r"\d(?:,| ?[-–—]| [A-Z][a-z]+ \d)", part)
    return bool(_DATE.search(part)) and not has_words
