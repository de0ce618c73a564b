import pytest

from wikivec.config.loading import load_settings, presets
from wikivec.errors import UsageError


def test_later_layers_win_key_by_key(tmp_path):
    (tmp_path / "a.toml").write_bytes(b"\xef\xbb\xbfseed = 3\r\n[train]\r\ndim = 10\r\nwindow = 2\r\n")
    settings = load_settings([str(tmp_path / "a.toml")], ["train.dim=20"])
    assert (settings.seed, settings.train.dim, settings.train.window) == (3, 20, 2)


@pytest.mark.parametrize("text", ["nan", "no", "zh-yue"])
def test_a_bare_word_is_a_string(text):
    assert load_settings([], [f"language={text}"]).language == text


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("train.dims=3", r"unknown setting train\.dims\. Did you mean train\.dim\?"),
        ("trian.window=3", r"Did you mean train\.window\?"),
        ("alpha=1", r"Did you mean titles\.alpha\?"),
        ("train.dim=many", r"train\.dim = 'many'"),
        ("train.dim", "KEY=VALUE"),
    ],
)
def test_a_wrong_setting_is_explained(override, message):
    with pytest.raises(UsageError, match=message):
        load_settings([], [override])


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"[train]\ndimm = 3", "unknown setting"), (b"seed = ", "not valid TOML"), (b"# \xff", "not UTF-8")],
)
def test_a_fault_in_a_file_names_it(tmp_path, content, message):
    (tmp_path / "a.toml").write_bytes(content)
    with pytest.raises(UsageError, match=rf"a\.toml: .*{message}"):
        load_settings([str(tmp_path / "a.toml")])


@pytest.mark.parametrize("name", presets())
def test_every_preset_loads(name):
    assert load_settings([name]).model_fields_set
