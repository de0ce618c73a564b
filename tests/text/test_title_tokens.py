import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lexicons import Wiki


def tokens_of(wiki):
    return wiki.tokenizer.title_tokens.to_pylist()


@pytest.mark.parametrize("script", ["simplified", "traditional", "none"])
def test_pages_that_differ_only_in_script_have_their_own_tokens(script):
    wiki = Wiki("zh", ["後", "后", "後門", "后门"], script=script)
    assert len(set(tokens_of(wiki))) == 4
    assert wiki.cut_article("[[後]]，[[后]]，[[後門]]，[[后门]]") == tokens_of(wiki)


def test_the_plain_token_goes_to_the_title_that_spells_it():
    wiki = Wiki("zh", ["後", "后", "乾县", "干县"])
    assert tokens_of(wiki) == ["後", "后", "乾县", "干县"]
    assert wiki.cut("後，乾县，干县") == ["后", "乾县", "干县"]


def test_capitals_tell_pages_apart():
    wiki = Wiki("en", ["AIDS", "Aids", "Red Meat", "Red meat"])
    assert tokens_of(wiki) == ["AIDS", "aids", "Red_Meat", "red_meat"]
    assert wiki.cut("AIDS aids Aids, Red Meat, Red meat") == ["AIDS", "aids", "aids", "Red_Meat", "red_meat"]
    assert [wiki.tokenizer.token(name) for name in ("AIDS", "Aids")] == ["AIDS", "aids"]


def test_a_corpus_may_have_missing_blank_and_equal_titles():
    wiki = Wiki("en", [None, " ", "Red fox", "Red fox", "Red_fox", "?!", "x " * 500])
    assert tokens_of(wiki)[:6] == [None, None, "red_fox", "red_fox", "Red_fox", "?!"]
    assert wiki.cut("red fox?! x x") == ["red_fox", "x", "x"]


@settings(max_examples=6)
@given(st.sets(st.text("后後aA·‧_", min_size=1, max_size=3), min_size=30, max_size=80))
def test_different_titles_never_share_a_token(titles):
    tokens = [token for token in tokens_of(Wiki("zh", sorted(titles), engine="unicode")) if token]
    assert len(set(tokens)) == len(tokens) == sum(bool(title.strip("_")) for title in titles)
