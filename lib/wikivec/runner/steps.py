"""Decide what a call does with each stage, before anything is touched.

One rule holds: trained vectors are discarded only for a setting that the call names, or with --overwrite.
"""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from wikivec.config.settings import Settings
from wikivec.errors import InputError, UsageError, WikivecError
from wikivec.runner.request import Request, check_credentials
from wikivec.runner.stage import Stage
from wikivec.runner.staleness import MOST_LISTED, Comparison
from wikivec.store.folder import RunFolder, find_damage
from wikivec.store.manifest import VECTOR_FOLDERS


class WouldDiscardError(UsageError):
    """The rule stops a call."""

    def __init__(self, out: str, stages: Sequence[str], cause: str, advice: str = "") -> None:
        super().__init__(
            f"{out}: {cause}. That would discard the vectors of {', '.join(stages)}, "
            f"so nothing was replaced. Choose another --out, or add --overwrite{advice}"
        )
        self.cause = cause


@dataclass(frozen=True)
class Step:
    stage: Stage
    # "add" is for a stage that has not run, and "skip" for one that an older run has no inputs for.
    action: Literal["keep", "add", "replace", "repair", "skip"]
    reason: str = ""
    outdated: str | None = None  # why today's code would make other outputs
    damaged: Mapping[str, str] = field(default_factory=dict)

    @property
    def runs(self) -> bool:
        return self.action not in ("keep", "skip")

    @property
    def restores(self) -> bool:
        """Whether its damaged output can be written again from its others."""
        return len(self.damaged) == 1 and self.damaged.keys() <= self.stage.restore.keys()


def decide(request: Request, settings: Settings, stages: Sequence[Stage], folder: RunFolder) -> list[Step]:
    manifest, previous = folder.manifest, request.previous(settings)
    steps: list[Step] = []
    released: set[str] = set()  # the finished stages that earlier steps may withdraw
    available: set[str] = set()
    for stage in stages:
        displaced = manifest.displaced_by(stage.outputs)
        step = Step(stage, "add", "it has not run")
        if displaced:
            record = manifest.stages.get(stage.name) or manifest.stages[displaced[0]]
            comparison = Comparison(request, settings, manifest.named, previous, stage, record)
            step = _finished_step(comparison, folder, manifest.holding_vectors({*displaced} - released))
        if step.runs and not step.restores and (lacking := [n for n in stage.inputs if n not in available]):
            step = _without_inputs(step, folder, lacking[0])
        if step.runs and request.only not in (None, stage.name):
            raise WikivecError(f"{request.only} needs {stage.name} to run first: {step.reason}")
        if (step.runs and not step.restores) or stage.name in released:
            _check_runnable(request, step, settings, previous is not None)
        if step.action == "replace":
            released.update(displaced)
        if step.action in ("keep", "repair"):
            available.update(manifest.stages[stage.name].outputs)
        elif step.runs:
            available.update(stage.outputs)
        steps.append(step)
    _check_current(request, steps, folder)
    return steps


def _finished_step(comparison: Comparison, folder: RunFolder, at_stake: list[str]) -> Step:
    request, stage, record = comparison.request, comparison.stage, comparison.record
    free = request.overwrite or not at_stake
    if change := comparison.change():
        if not (free or change.asked):
            cause = f"{stage.name} would have to run again, since {change.reason}"
            raise WouldDiscardError(folder.path, at_stake, cause, _with_previous(request) * change.in_input)
        return Step(stage, "replace", change.reason)

    outdated = comparison.outdated()
    if outdated and free and stage.sources is not None and request.only in (None, stage.name):
        return Step(stage, "replace", outdated)
    if stage.name not in folder.manifest.stages:
        raise WouldDiscardError(folder.path, at_stake, f"{stage.name} would replace another stage's outputs")
    if damaged := find_damage(folder.files, folder.path, record, request.hashes):
        if stage.from_previous and record.run_settings.get("previous") and comparison.previous is None:
            outdated = outdated or "the run that it was aligned to is not known"
        step = Step(stage, "repair", next(iter(damaged.values())), outdated, damaged)
        if not (free or step.restores) and record.details.get("threads", 1) > 1:
            cause = f"{step.reason}, and training on several threads never gives the same vectors twice"
            raise WouldDiscardError(folder.path, at_stake, cause)
        return step
    for output, files in record.outputs.items():
        if not output.startswith("model/"):  # readers would take a stray file for more rows
            folder.check_only(output, files, visible_only=True)
    return Step(stage, "keep", outdated=outdated)


def _with_previous(request: Request) -> str:
    inputs = shlex.join(map(str, request.inputs)) if 0 < len(request.inputs) <= MOST_LISTED else "INPUT"
    options = shlex.join(["--out", f"{request.out}-2", "--set", f"previous={request.out}"])
    return (
        ". For a new run whose vectors compare with these, give all of the input and the same settings:\n"
        f"  wikivec run {inputs} {options}"
    )


def _without_inputs(step: Step, folder: RunFolder, lacking: str) -> Step:
    reason = f"it needs {lacking}, which the version that made this run did not write"
    if not VECTOR_FOLDERS.isdisjoint(step.stage.outputs) or step.action == "repair":
        raise UsageError(
            f"{folder.path}: {step.stage.name} cannot run, since {reason}. Give INPUT and --overwrite"
        )
    finished = step.stage.name in folder.manifest.stages
    return Step(step.stage, "keep", outdated=step.reason) if finished else Step(step.stage, "skip", reason)


def _check_runnable(request: Request, step: Step, settings: Settings, has_previous: bool) -> None:
    stage = step.stage
    if stage.sources is None:
        raise UsageError(f"{stage.name} has to run, since {step.reason}: give the INPUT")
    request.sources(stage.sources)
    if stage.from_previous and settings.previous and not has_previous:
        check_credentials(settings.previous)
        raise InputError(
            settings.previous, "is set as `previous`, and holds no run: restore it, or add --reset previous"
        )


def _check_current(request: Request, steps: Sequence[Step], folder: RunFolder) -> None:
    """A call that gives a finished run its INPUT again, and changes nothing, asks for today's result."""
    outdated = [step for step in steps if step.outdated]
    busy = any(
        step.action in ("replace", "repair")
        or (step.runs and VECTOR_FOLDERS.intersection(step.stage.outputs))
        for step in steps
    )
    if request.source and outdated and not busy and not request.only:
        stage, manifest = outdated[0].stage, folder.manifest
        if at_stake := manifest.holding_vectors(manifest.displaced_by(stage.outputs)):
            cause = f"{stage.name} would have to run again, since {outdated[0].outdated}"
            raise WouldDiscardError(folder.path, at_stake, cause)
