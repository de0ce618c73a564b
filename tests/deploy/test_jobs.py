"""A scheduler runs one stage at a time, with `jobs/run.py --only STAGE`."""

from pathlib import Path

from click.testing import CliRunner

from wikivec.cli import commands
from wikivec.cli.run import SAMPLE
from wikivec.config.loading import load_settings, presets
from wikivec.stages import pipeline

JOBS = Path(__file__).parents[2] / "jobs"


def test_every_stage_of_every_preset_can_be_asked_for_alone(tmp_path):
    preset_of = {
        stage.name: preset
        for preset in presets()
        for stage in pipeline.plan(load_settings([preset], ["language=zh"]), None)
        if stage.inputs
    }
    assert "senses" in preset_of
    for stage, preset in preset_of.items():
        arguments = ["run", SAMPLE, "--out", str(tmp_path / stage), "--config", preset, "--only", stage]
        assert f"{stage} needs extract to run first" in str(CliRunner().invoke(commands, arguments).exception)


def test_there_is_a_job_for_each_stage():
    plans = (pipeline.plan(load_settings([preset], ["language=zh"]), None) for preset in presets())
    for name in {stage.name for stages in plans for stage in stages}:
        assert f'run_job("run", "--only", "{name}")' in (JOBS / f"{name}.py").read_text()
