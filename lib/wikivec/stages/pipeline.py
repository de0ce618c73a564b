"""The whole pipeline, in one list."""

from functools import partial

from wikivec.config.settings import Settings
from wikivec.runner import runner
from wikivec.runner.stage import Stage
from wikivec.spark.engine import SparkEngine
from wikivec.stages import (
    anchors,
    categories,
    document_words,
    documents,
    extract,
    index,
    keywords,
    partition,
    passages,
    segment,
    tagger,
    titles,
    train,
)
from wikivec.wiki.source import Source


def plan(settings: Settings, source: Source | None) -> list[Stage]:
    return [
        extract.stage(settings, source),
        segment.stage(settings),
        train.stage(settings),
        anchors.stage(settings),
        titles.stage(settings),
        tagger.stage(settings),
        *categories.stages(settings),
        *document_words.stages(settings),
        partition.stage(settings),
        documents.stage(settings),
        index.stage(settings),
        passages.stage(settings),
        keywords.stage(settings),
    ]


run = partial(runner.run, plan=plan, make_engine=SparkEngine)
