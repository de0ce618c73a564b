import json

import pytest

from wikivec.cli import main
from wikivec.config.choices import Choices
from wikivec.config.settings import Settings
from wikivec.credentials import lacks_credentials, without_credentials


@pytest.mark.parametrize(
    ("uri", "shown"),
    [
        ("ftp://user:secret@host/a.txt", "ftp://***@host/a.txt"),
        ("ftp://me@example.org:p@ss@host:21/a@b", "ftp://***@host:21/a@b"),
        ("s3a://KEY:se/cr+et@bucket/run", "s3a://***@bucket/run"),
        ("HTTPS://token@host/", "HTTPS://***@host/"),
        ("https://host/a?v=2&X-Amz-Signature=abc&sig=d", "https://host/a?v=2&X-Amz-Signature=***&sig=***"),
    ],
)
def test_credentials_go_from_text_and_from_json(uri, shown):
    assert without_credentials(f"{uri} is not {uri}") == f"{shown} is not {shown}"
    assert json.loads(without_credentials(json.dumps({uri: [uri, "a@b"]}))) == {shown: [shown, "a@b"]}
    assert lacks_credentials(shown) and not lacks_credentials(uri)


@pytest.mark.parametrize(
    "uri", ["abfss://container@account/a", "hdfs://host:8020/a@b", "hdfs://[::1]:8020/a@b", "file:///a:b@c"]
)
def test_other_uris_stay(uri):
    assert without_credentials(uri) == uri


def test_settings_keep_a_password_only_in_memory():
    settings = Choices.exactly(Settings(previous="s3a://key:secret@bucket/run")).apply({})
    assert "secret" in settings.previous and "secret" not in settings.model_dump_json()


def test_an_error_shows_no_password(capsys):
    with pytest.raises(SystemExit, match="1"):
        main(["similar", "s3a://key:secret@bucket/run", "数学"])
    assert "s3a://***@bucket/run: is not on this machine" in capsys.readouterr().err
