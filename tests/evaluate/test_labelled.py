import pytest

from wikivec.errors import InputError
from wikivec.evaluate.labelled import Labelled

CLEAN = '{"text": "a b", "label": 1}\n{"text": "c", "label": "x|y"}\n'


def read(folder, train, test=CLEAN, name="train.jsonl"):
    (folder / name).write_bytes(train.encode())
    (folder / "test.jsonl").write_text(test)
    return Labelled.read(str(folder / name), str(folder / "test.jsonl"), seed=0)


def test_a_spreadsheets_csv_reads_like_clean_json_lines(tmp_path):
    saved = read(tmp_path, "\ufeffMy export\r\nLabel;Text\r\n1;a b\r\n\r\n x|y ;c\r\n", name="train.CSV")
    assert (saved.texts, saved.train, saved.multi_label) == (["a b", "c"] * 2, 2, False)
    assert saved.truth.tolist() == read(tmp_path, CLEAN).truth.tolist() == [[True, False], [False, True]] * 2


def test_a_label_typed_another_way_is_the_same_class(tmp_path):
    spellings = [
        ["1", "１", "1.0"],
        ["café au lait", "Cafe\u0301  AU lait", "caf\u00adé au lait"],
        ["体育", "體育", " 体育"],
    ]
    rows = "".join(f"a,{label}\n" for same in spellings for label in same)
    data = read(tmp_path, f"text,label\n{rows}", '{"text": "a", "label": 1}', "train.csv")
    assert data.truth.argmax(axis=1).tolist() == [0, 0, 0, 1, 1, 1, 2, 2, 2, 0]


def test_lists_of_labels_make_the_task_multi_label(tmp_path):
    data = read(tmp_path, "text,labels\na,1|z\nb,\n", name="train.csv")
    assert data.multi_label
    assert data.truth[:2].tolist() == [[True, False, True], [False, False, False]]


def test_without_a_test_file_a_share_is_held_out_by_seed(tmp_path):
    path = tmp_path / "all.csv"
    path.write_text("text,label\n" + "".join(f"t{n},{n // 10}\n" for n in range(20)))
    first, again, other = (Labelled.read(str(path), None, seed) for seed in (0, 0, 1))
    assert first.train == 14
    assert first.texts == again.texts != other.texts
    assert first.truth[:, 1].tolist() == [int(text[1:]) >= 10 for text in first.texts]


@pytest.mark.parametrize(
    ("train", "cause"),
    [
        ('{"text": "a", "class": 1}\n', "line 1: needs either `label` or `labels`"),
        (CLEAN + '{"text": "a", "label": null}\n', "line 3: `label` is empty"),
        ('{"text": "a", "label": ["x"]}\n', "line 1: `label` must be text"),
        ('{"text": "a", "label": 1}\n', "needs two different labels"),
        ('{"text": "a", "label": "p"}\n{"text": "a", "label": "q"}\n', "no test document has a label"),
        (CLEAN + '{"text": "a", "label": "NaN"}\n', "line 3: the label 'NaN' marks a missing value"),
        ("\n", "holds no documents"),
    ],
)
def test_a_fault_names_its_cause(tmp_path, train, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, train)
