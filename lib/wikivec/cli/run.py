"""`wikivec run` and `demo`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING

import click

import wikivec
from wikivec.cli import options
from wikivec.cli.status import status, summary
from wikivec.errors import UsageError
from wikivec.progress import say
from wikivec.store.files import is_uri
from wikivec.terminal import as_message, echo

if TYPE_CHECKING:
    from wikivec.store.manifest import Manifest

SAMPLE = str(Path(wikivec.__file__).parent / "sample" / "zhwiki-sample.xml")
DEMO_TITLES = ("数学", "艾萨克·牛顿", "苹果", "苹果 (电影)", "长江")
DEMO_QUERIES = ("爱因思坦", "中国最长的河流")  # a misspelt name, and a description
DEMO_TEXT = "牛顿用微积分研究万有引力，爱因斯坦提出了相对论。"
EXAMPLES = 100  # pages that the hint chooses among

reset = click.option(
    "--reset",
    "resets",
    multiple=True,
    metavar="KEY",
    help="Put a remembered setting back to its default: a key, a section such as train, or all.",
)
_overwrite = click.option(
    "--overwrite",
    is_flag=True,
    help="Replace trained vectors where another INPUT, an upgrade or a repair requires it.",
)


@click.command()
@click.argument("inputs", nargs=-1, metavar="INPUT...")
@click.option("--out", required=True, metavar="DIR", help="The run folder: a path or a Hadoop URI.")
@options.config
@options.overrides
@reset
@options.until
@click.option("--only", metavar="STAGE", help="Run this stage alone. Those before it must be finished.")
@options.limit
@options.reading
@_overwrite
@click.option("--verify", is_flag=True, help="Hash every file again, and repair any that has changed.")
@options.master
def run(
    inputs: tuple[str, ...],
    out: str,
    configs: tuple[str, ...],
    overrides: tuple[str, ...],
    resets: tuple[str, ...],
    until: str | None,
    only: str | None,
    limit: int | None,
    reading: dict[str, str],
    overwrite: bool,
    verify: bool,
    master: str | None,
) -> None:
    """Turn a dump or a corpus into word, title and document vectors.

    INPUT is dump files or their folder, or a corpus: JSON Lines, CSV or parquet with a `text` column, or
    a folder of .txt files. Finished stages are skipped, and once extract is finished INPUT may be left
    out. The folder remembers its settings, and a later call changes only those that it names.

    \b
    Example:
      wikivec run zhwiki-20260101-pages-articles.xml.bz2 --out runs/zhwiki
    """
    from wikivec.config.choices import Choices

    choices = Choices.read(
        configs, options.with_reading(options.with_limit(overrides, limit), reading), resets
    )
    from wikivec.stages import pipeline

    manifest = pipeline.run(
        inputs, out, choices, until=until, only=only, master=master, overwrite=overwrite, verify=verify
    )
    _finish(manifest, out)


@click.command()
@click.option("--out", required=True, metavar="DIR", help="The run folder.")
@_overwrite
@click.pass_context
def demo(context: click.Context, out: str, overwrite: bool) -> None:
    """Run on a small, model-written Chinese wiki, and show what its vectors find.

    \b
    Example:
      wikivec demo --out runs/demo
    """
    if is_uri(out):
        raise UsageError("the demo reads its run back, so --out must be a local folder")
    say("The demo's wiki is a small model-written sample, not Wikipedia's text.")
    context.invoke(run, inputs=(SAMPLE,), out=out, overwrite=overwrite, resets=("all",) if overwrite else ())
    model = wikivec.load(out)
    echo("\nThe nearest titles:")
    for title in DEMO_TITLES:
        echo(f"  {title}: {'、'.join(str(found.name) for found in model.similar(title, k=5))}")
    echo("\nSearch:")
    for query in DEMO_QUERIES:
        echo(f"  {query}: {'、'.join(str(found.name) for found in model.search(query, k=3))}")
    echo(f"\nLinks in {DEMO_TEXT}")
    for mention in model.link(DEMO_TEXT):
        echo(f"  {DEMO_TEXT[mention.start : mention.end]} → {mention.title}")


def _finish(manifest: "Manifest", out: str) -> None:
    """Write the report, sum the run up, and name the next command to try."""
    if not is_uri(out):
        from wikivec.report import report_finished_run
        from wikivec.threads import single_threaded_blas

        with single_threaded_blas():
            report_finished_run(out)
    echo(summary(manifest))
    if is_uri(out):
        echo(as_message(f"Next: wikivec fetch {shlex.quote(out)} --out RUN"))
        return
    command = ["wikivec", "status", out]
    if "titles" in manifest.stages:
        command = ["wikivec", "similar", out, _example(out)]
    echo(f"Next: {shlex.join(command)}")


def _example(out: str) -> str:
    """The best-known page whose name is more than a number or a code. With no titles, a common word."""
    from wikivec.model.loading.artifacts import RunArtifacts

    run = RunArtifacts.open(out)
    has_vector = (run.title_vectors.norms > 0) & ~run.titles.is_disambiguation
    rows = (-run.popularity * has_vector).argsort(kind="stable")[: min(EXAMPLES, has_vector.sum())]
    words = run.words.keys.strings
    titles = run.titles.titles.take(rows).drop_null().to_pylist()
    names = [name for name in titles if len(run.titles.find(name)) == 1]
    names = names or words[min(200, len(words) // 2) :][:EXAMPLES].to_pylist()
    return next((name for name in names if len(name) > 1 and name.isalpha()), names[0])


COMMANDS = [run, demo, status]
