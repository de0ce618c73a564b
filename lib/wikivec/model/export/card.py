"""A bundle's card: what it was trained on, with which settings, and the licence of that text."""

import json
from pathlib import Path
from typing import Any

import wikivec
from wikivec.model.loading.artifacts import RunArtifacts

CARD = "README.md"
_WIKIMEDIA = (
    "The text of Wikipedia and most other Wikimedia wikis is by their contributors, under "
    "[CC BY-SA 4.0](https://creativecommons.org/licenses/by-sa/4.0/). This folder holds titles and words "
    "of that text: when you pass it on, credit the wiki and keep that licence. "
    "If the dump is of another site, that site's terms apply instead."
)
_CORPUS = (
    "The text was the exporter's own corpus, whose terms apply. This folder holds words and titles of it."
)
_TEXT = "It holds the whole text too."
_KEYWORDS = (
    "Its keyword index tells which words and pairs of characters each passage has, but not their order."
)


def describe_run(artifacts: RunArtifacts) -> dict[str, Any]:
    """Only the manifest knows the sources, so a model folder that was copied alone has few facts."""
    stages = artifacts.integrity.manifest.stages
    extract = stages.get("extract")
    is_wiki = bool(artifacts.titles.site.namespaces) or bool(extract and extract.details.get("wiki"))
    return {
        "wikivec": wikivec.__version__,
        "wiki": extract.details.get("wiki") if extract else None,
        "is_wiki": is_wiki,
        "language": artifacts.titles.site.language,
        "articles": len(artifacts.titles),
        "sources": dict(extract.sources) if extract and is_wiki else {},  # a corpus's file names are private
        "finished": max((stage.finished for stage in stages.values()), default=None),
        "settings": {
            name: _without_paths(stage.settings) for name, stage in stages.items() if stage.settings
        },
    }


def write_card(folder: Path, facts: dict[str, Any]) -> None:
    uses = "`encode` alone" if facts["only_encode"] else "lookups, `encode`, `search` and `link`"
    sources = [f"- {_code(name)}, SHA-256 {_code(sha256)}" for name, sha256 in facts["sources"].items()]
    settings = [
        f"- {name}: {_code(json.dumps(each, ensure_ascii=False))}" for name, each in facts["settings"].items()
    ]
    subject = _code(facts["wiki"]) if facts["wiki"] else "a wiki" if facts["is_wiki"] else "a corpus"
    unknown = ["Not known: this was exported from a model folder without its manifest."]
    if not facts["is_wiki"]:
        sources = ["The files of a corpus are not named."]
    lines = [
        f"# Vectors of {subject}",
        "",
        f"{facts['articles']:,} articles in the language {_code(facts['language'])}"
        + (f", trained on {facts['finished'][:10]}." if facts["finished"] else "."),
        f"Exported by wikivec {facts['wikivec']} for {uses}, with {facts['bits']} bits for each number.",
        "Open this folder with `wikivec.load`.",
        *("", "## Source", "", *(sources or unknown)),
        *("", "## Settings", "", *(settings or unknown)),
        *("", "## Licence", "", _WIKIMEDIA if facts["is_wiki"] else _CORPUS, ""),
        *([] if facts["only_encode"] else [_TEXT if facts["text"] else _KEYWORDS, ""]),
    ]
    (folder / CARD).write_text("\n".join(lines), encoding="utf-8")


def _without_paths(value: Any) -> Any:
    """A card is handed on, and need not say where the exporter keeps files."""
    if isinstance(value, dict):
        return {key: _without_paths(each) for key, each in value.items()}
    is_path = isinstance(value, str) and (value.startswith(("/", "~")) or "://" in value)
    return value.rstrip("/").rpartition("/")[2] if is_path else value


def _code(text: str) -> str:
    """Names come from files, and stay text in any viewer."""
    if "`" in text or not text.isprintable():
        return "".join(letter if letter.isalnum() else f"&#{ord(letter)};" for letter in text)
    return f"`{text}`"
