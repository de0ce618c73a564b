import pickle

import numpy as np
import pyarrow.parquet as pq
import pytest
from resealing import reseal

import wikivec
from wikivec.errors import UsageError


def stored(run, table, column, key):
    return np.float32(pq.read_table(run / table, filters=[(column, "=", key)])["vector"][0].as_py())


def test_vectors_are_those_of_the_tables(model, demo_run):
    mean = np.load(demo_run / "model" / "title_vectors" / "mean.npy")
    assert np.array_equal(model.word("数学"), stored(demo_run, "word_vectors", "word", "数学") - mean)
    assert np.array_equal(model.title("数学"), stored(demo_run, "title_vectors", "title", "数学"))
    assert np.array_equal(model.article("数学"), stored(demo_run, "document_vectors", "title", "数学"))


@pytest.mark.parametrize(
    ("kind", "spelling", "usual"),
    [
        ("word", "數學", "数学"),
        ("word", "LINUX", "linux"),
        ("title", "數學", "数学"),
        ("title", "数论", "數論"),
        ("title", "牛顿爵士", "艾萨克·牛顿"),
        ("title", " 蘋果_(電影) ", "苹果 (电影)"),
        ("article", "牛頓爵士", "艾萨克·牛顿"),
        ("category", "分類:溫帶水果", "温带水果"),
    ],
)
def test_any_spelling_finds_the_same_vector(model, kind, spelling, usual):
    find = getattr(model, kind)
    assert np.array_equal(find(spelling), find(usual))


def test_every_word_of_the_vocabulary_finds_itself(model):
    words = model.artifacts.words
    found = [model.word(word) for word in words.keys.strings.to_pylist()]
    assert np.array_equal(found, words.vectors - model.artifacts.title_vectors.mean)


def test_a_vector_is_the_callers_to_change(model):
    for find in (model.word, model.title, model.article):
        find("数学")[:] = 0
        assert find("数学").any()


def test_a_name_lists_its_pages(model):
    pages = model.pages("蘋果")
    assert [page.title for page in pages] == ["苹果", "苹果 (电影)", "苹果 (消歧义)"]
    assert np.array_equal(model.title(pages[1].page_id), model.title("苹果 (电影)"))


def test_categories_and_members_agree(model):
    assert model.categories("苹果") == ["水果", "温带水果"]
    members = [model.title(page.page_id) for page in model.members("温带水果")]
    expected = np.mean([vector / np.linalg.norm(vector) for vector in members], axis=0)
    assert np.allclose(model.category("温带水果"), expected, atol=1e-6)


@pytest.mark.parametrize(
    ("kind", "key", "meant"),
    [("word", "微积份", "微积分"), ("title", "線形代數", "线性代数"), ("category", "温代水果", "温带水果")],
)
def test_an_unknown_key_suggests_near_ones(model, kind, key, meant):
    with pytest.raises(KeyError, match=f"^There is no {kind} '{key}'. Did you mean: {meant}") as caught:
        getattr(model, kind)(key)
    assert isinstance(caught.value, wikivec.WikivecError)
    assert pickle.loads(pickle.dumps(caught.value)).suggestions[0] == meant


@pytest.mark.parametrize("key", ["", " ", "\ud800", "x" * 100_000, -1, 10**30], ids=range(6))
def test_odd_keys_are_just_unknown(model, key):
    with pytest.raises(KeyError):
        model.similar(key)


def test_a_key_of_the_wrong_type_is_a_usage_error(model):
    with pytest.raises(UsageError, match="must be text, not list"):
        model.word(["数学"])


def test_pages_that_differ_only_in_script_stay_apart(retitled, model):
    twins = retitled({"长江": "後發", "黄河": "后发", "苹果": "水果之王"})
    assert np.array_equal(twins.title("後發"), model.title("长江"))
    assert np.array_equal(twins.title("后发"), model.title("黄河"))
    with pytest.raises(KeyError, match=r"may mean 2 pages: 後發 \(page id \d+\), 后发"):
        twins.title("后發")
    with pytest.raises(KeyError, match=r"Did you mean: 苹果 \(电影\), 苹果 \(消歧义\)"):
        twins.title("苹果")


def test_a_title_with_no_vector_says_so_and_is_never_a_neighbour(run, model):
    (row,) = model.artifacts.titles.find("黄河")
    for name in ("vectors", "norms"):
        np.load(run / "model" / "title_vectors" / f"{name}.npy", mmap_mode="r+")[row] = 0
    changed = wikivec.load(reseal(run))
    with pytest.raises(KeyError, match="'黄河' has no vector"):
        changed.title("黄河")
    assert "黄河" not in [found.name for found in changed.similar("长江", k=1000)]


def test_lists_of_keys_give_a_row_each(model):
    keys = ["數學", model.pages("长江")[0].page_id]
    for lookup in (model.title, model.article):
        np.testing.assert_array_equal(lookup(keys), [lookup(key) for key in keys])
        assert lookup([]).shape == (0, len(lookup("数学")))


def test_in_says_whether_a_key_is_a_word_or_a_page(model):
    assert all(key in model for key in ("數學", "的", model.pages("长江")[0].page_id))
    assert not any(key in model for key in ("qzxwvk", "", 10**9, None, 1.5))
