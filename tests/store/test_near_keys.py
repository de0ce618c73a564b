from hypothesis import given
from hypothesis import strategies as st

from wikivec.store.keys import Keys

CROWD = [f"{first}{number}{last}" for first in "AX" for last in "nz" for number in range(500)]
WANTED = "Albert Einstein"


@given(st.integers(0, len(WANTED)), st.integers(0, 2), st.text("xyz", max_size=1))
def test_a_typo_anywhere_still_finds_the_key(place, removed, added):
    typed = WANTED[:place].lower() + added + WANTED[place + removed :]
    assert Keys.build([*CROWD, WANTED]).nearest(typed, 1) == [len(CROWD)]


def test_nothing_is_near_an_unlike_key():
    crowd = Keys.build(CROWD)
    assert crowd.nearest("Aquamarine", 5) == crowd.nearest("", 5) == Keys.build([]).nearest("a", 5) == []
