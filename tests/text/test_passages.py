import pytest
from hypothesis import given
from hypothesis import strategies as st

from wikivec.text.passages import cut_passages, heading_of


def page(lead, *sections):
    text, listed = lead, []
    for heading, body in sections:
        listed.append({"start": len(text) + bool(text), "level": 2, "heading": heading})
        text = "\n".join(filter(None, [text, heading, body]))
    return text, listed


def pieces(text, sections=None, length=20):
    return [text[start:end] for start, end in cut_passages(text, sections, length)]


def test_sections_come_first_and_no_heading_stands_alone():
    text, sections = page("长江是河。", ("历史", ""), ("古代", "很久以前。"), ("参见", ""))
    assert pieces(text, sections) == ["长江是河。", "历史\n古代\n很久以前。\n参见"]
    text, sections = page("长江是河。", ("历史", ""), ("古代", "很久以前。"))
    assert [heading_of(sections, end) for _, end in cut_passages(text, sections, 20)] == [None, "古代"]


@pytest.mark.parametrize(
    "expected",
    [
        ["一二三四五六七八九十一二。\n", "三四。五六七八九十一二三四五。"],
        ["一二三四五六七，八九。", "十一二三四五，六七八九十一二三。"],
        ["一二三四五六七八九十一二。\n", "历史.\n三四五六七八九十一二三四五。"],
        ["He met John F. Kennedy in May. ", "They spoke of Harry S. Truman for an hour or so."],
    ],
)
def test_a_long_section_is_cut_at_the_best_break(expected):
    assert pieces("".join(expected)) == [piece.strip() for piece in expected]


bodies = st.text("长江a. 。，\n😀", max_size=200).map(str.strip)


@given(bodies, st.lists(st.tuples(st.just("标题"), bodies), max_size=4), st.integers(20, 40))
def test_passages_are_short_and_hold_all_the_text(lead, parts, length):
    text, sections = page(lead, *parts)
    found = pieces(text, sections, length)
    assert "".join("".join(found).split()) == "".join(text.split())
    assert all(piece and piece == piece.strip() and len(piece.encode()) <= 3 * length for piece in found)
