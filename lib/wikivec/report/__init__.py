"""One self-contained HTML page about a run."""

import os
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

import wikivec
from wikivec.errors import InputError
from wikivec.model.export.output import output_path
from wikivec.model.loading.artifacts import RunArtifacts
from wikivec.progress import say
from wikivec.report import facts
from wikivec.report.atlas import build_atlas
from wikivec.store.changes import read_changes
from wikivec.store.files import LocalFiles
from wikivec.store.manifest import MANIFEST, read_manifest
from wikivec.store.report import REPORT, SIGNATURE, is_report
from wikivec.store.staging import staged

LISTED_CHANGES = 30


def write_report(
    folder: str | os.PathLike[str],
    out: str | os.PathLike[str] | None = None,
    scores: Sequence[str | os.PathLike[str]] = (),
) -> Path:
    """Write the page for a finished or partial run, over an earlier report but no other file."""
    artifacts = RunArtifacts.open(folder)
    run = artifacts.snapshot.root
    manifest = read_manifest(LocalFiles(), str(run))
    if not manifest.stages:
        raise InputError(run / MANIFEST, "is missing, and a report needs the whole run folder")
    target = run / REPORT if out is None else output_path(out, artifacts)
    if os.path.lexists(target) and not is_report(LocalFiles(), str(target)):
        raise InputError(target, "was not written by wikivec: move it, or use `wikivec report --out FILE`")

    page = _environment().get_template("page.html")
    html = page.render(
        signature=Markup(SIGNATURE),
        version=wikivec.__version__,
        language=artifacts.titles.site.language,
        name=manifest.stages["extract"].details.get("wiki") or run.name,
        stages=manifest.stages,
        totals=facts.totals(artifacts, manifest),
        coverage=facts.coverage(artifacts, manifest),
        scores=facts.scores(run, scores),
        topics=facts.topics(artifacts),
        atlas=build_atlas(artifacts),
        changes=read_changes(LocalFiles(), str(run)),
        listed=LISTED_CHANGES,
        asset=_asset,
    )
    with staged(target.parent, [target.name], overwrite=True) as staging:
        (staging / target.name).write_text(html, encoding="utf-8", errors="replace")
    return target


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__name__, "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"number": "{:,}".format, "duration": facts.duration, "plain": facts.plain}
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment


def _asset(package: str, path: str) -> Markup:
    return Markup(files(package).joinpath(path).read_text(encoding="utf-8"))


def report_finished_run(folder: str) -> None:
    """Write the report at the end of a run, which a user's own report.html must not make fail."""
    try:
        say(f"report: {write_report(folder)}")
    except InputError as error:
        say(f"report: not written. {error}")
