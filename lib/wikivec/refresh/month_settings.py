"""The settings that a new month starts from: the current one's, with what wikivec chose for it."""

from typing import Any

from wikivec.config.choices import LIMIT, METHOD
from wikivec.store.manifest import Manifest

# Settings that are chosen from the corpus when unset, and the stage whose details hold the choice.
CHOSEN = {"segment.engine": "segment", "train.min_count": "train"}


def inherit(month: Manifest, current: Manifest, aligned: bool) -> None:
    """Fill in the settings that `month` remembers. Those of an earlier attempt stay, unless it was a trial.

    In a new vector space, only the document method and the keys that a user has set are kept.
    """
    source = month if month.settings and not month.settings.get(LIMIT) else current
    values, named = source.settings, list(source.named)
    if aligned:
        values = values | {key: value for key, value in chosen(current).items() if key not in named}
    else:
        values = {key: value for key, value in values.items() if key in (METHOD, *named)}
    month.settings, month.named = values, named


def chosen(manifest: Manifest) -> dict[str, Any]:
    stages = manifest.stages
    return {key: stages[name].details[key.split(".")[1]] for key, name in CHOSEN.items() if name in stages}
