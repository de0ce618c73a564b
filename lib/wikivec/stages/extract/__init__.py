"""extract: a dump or a corpus becomes articles, redirects and the tables of categories."""

from wikivec.config.settings import Settings
from wikivec.runner.stage import Stage
from wikivec.spark.job import Job
from wikivec.stages.extract.corpus import extract_corpus
from wikivec.stages.extract.dump import extract_dump, sql_in_use
from wikivec.store.rules import library_versions, rule_files
from wikivec.wiki.source import Dump, Source


def stage(settings: Settings, source: Source | None) -> Stage:
    def run(job: Job) -> None:
        assert source is not None, "the runner asks for the INPUT first"
        if isinstance(source, Dump):
            extract_dump(job, source)
        else:
            extract_corpus(job, source)

    tables = sql_in_use(source, settings).values() if isinstance(source, Dump) else ()
    return Stage(
        name="extract",
        inputs=(),
        outputs=("articles", "redirects", "category_links", "category_parents", "model/titles"),
        settings={"language": settings.language, **settings.extract.model_dump(mode="json")}
        | {"carry_from": bool(settings.extract.carry_from)},  # the folder may move
        run=run,
        sources=None if source is None else (*source.paths, *(table.path for table in tables)),
        revision=3,
        rules=rule_files("wiki", "script") | library_versions("opencc", "babel"),
    )
