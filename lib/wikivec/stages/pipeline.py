"""The whole pipeline, in one list."""

from wikivec.config.settings import Settings
from wikivec.stages import documents, extract, partition, segment, titles, train, word_spaces
from wikivec.stages.stage import Stage
from wikivec.wiki.inputs import Source


def plan(settings: Settings, source: Source | None) -> list[Stage]:
    return [
        extract.stage(settings, source),
        segment.stage(settings),
        train.stage(settings),
        titles.stage(settings),
        *word_spaces.stages(settings),
        partition.stage(settings),
        documents.stage(settings),
    ]
