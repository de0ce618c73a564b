"""The further stages that give documents a word space of their own."""

from wikivec.config.settings import Settings
from wikivec.errors import UsageError
from wikivec.stages.stage import Stage


def stages(settings: Settings) -> list[Stage]:
    if settings.documents.words != "main":
        raise UsageError("documents.words takes only `main` so far")
    return []
