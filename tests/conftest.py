from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

DATA = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def data():
    """Real dumps and evaluation sets, which are not part of the repository."""
    if not DATA.is_dir():
        pytest.skip(f"no real data in {DATA}")
    return DATA
