import subprocess
from pathlib import Path

import pytest

SUBMIT = Path(__file__).parents[2] / "deploy" / "submit"


@pytest.fixture
def submit(tmp_path):
    """Run deploy/submit against a spark-submit that prints its arguments."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/spark-submit").write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    (tmp_path / "bin/spark-submit").chmod(0o755)
    (tmp_path / "env.tar.gz").touch()

    def submit(*arguments):
        command = ["env", f"SPARK_HOME={tmp_path}", SUBMIT, *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return submit


@pytest.mark.parametrize(
    "own", [["--archives", "a.zip"], ["--archives=a.zip"], ["--conf", "spark.archives=a.zip"]]
)
def test_the_users_archives_join_the_environment(submit, own):
    passed = submit("env.tar.gz", *own, "jobs/run.py", "a b", "$HOME *").stdout.splitlines()
    assert passed[:2] == ["--archives", "env.tar.gz#environment,a.zip"]
    assert passed[4:] == ["jobs/run.py", "a b", "$HOME *"]


@pytest.mark.parametrize(
    ("first", "code", "cause"), [("--master", 2, "Usage"), ("no.tar.gz", 1, "no such file")]
)
def test_a_wrong_call_is_explained(submit, first, code, cause):
    result = submit(first, "jobs/run.py")
    assert result.returncode == code and cause in result.stderr
