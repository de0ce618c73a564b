import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wikivec.script.characters import _MAY_BE_MARKS, normal_form

FORMS = ["NFC", "NFD", "NFKC", "NFKD"]
PIECES = [
    "a",
    "é",
    "中",
    "\u1100\u1161",
    "，",
    "≠",
    "\u0301",
    "\u0316",
    "\u0344",
    "\u0f73",
    "\uff9e",
    "\u0f72\u0301",
]


@given(st.sampled_from(FORMS), st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([1, 2, 70]))))
def test_the_forms_are_unicodes(form, pieces):
    text = "".join(piece * times for piece, times in pieces)
    assert normal_form(form, text) == unicodedata.normalize(form, text)


def test_a_run_of_any_mark_is_found():
    everything = map(chr, range(sys.maxunicode + 1))
    marks = "".join(c for c in everything if unicodedata.combining(unicodedata.normalize("NFKD", c)[0]))
    assert _MAY_BE_MARKS.fullmatch(marks)


@pytest.mark.parametrize("form", FORMS)
def test_python_is_left_no_marks_to_order(form, monkeypatch):
    seen, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: seen.append(text) or normalize(form, text)
    )
    normal_form(form, "a" + "\u0301\u0316" * 500)
    assert seen[-1] == "a" + "\u0316" * 500 + "\u0301" * 500
