import os
from pathlib import Path

import pytest
from hypothesis import settings

from wikivec.errors import WikivecError

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# The tests' inputs are too small to repay the JVM's optimising compiler.
os.environ.setdefault("SPARK_SUBMIT_OPTS", "-XX:TieredStopAtLevel=1")

DATA = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def data():
    """Real dumps and evaluation sets, which are not part of the repository."""
    if not DATA.is_dir():
        pytest.skip(f"no real data in {DATA}")
    return DATA


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    """One session for all tests. A run in this process joins it."""
    from wikivec.spark.java import check_java
    from wikivec.spark.session import Cluster

    try:
        check_java()
    except WikivecError as error:
        pytest.exit(str(error), returncode=1)  # one message, not one for each test
    return Cluster("local[2]", tmp_path_factory.mktemp("spark") / "spark.log").spark


@pytest.fixture(scope="session")
def demo_run(spark, tmp_path_factory):
    """A finished run on the sample wiki, with default settings. Copy it before changing it."""
    from wikivec.cli.run import SAMPLE
    from wikivec.config.settings import Settings
    from wikivec.stages import pipeline

    folder = tmp_path_factory.mktemp("demo") / "run"
    pipeline.run([SAMPLE], str(folder), Settings())
    return folder
