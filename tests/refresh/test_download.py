import hashlib
import random
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from mirror import EXPORTS, serving

from wikivec.config.refresh import RefreshSettings
from wikivec.errors import InputError, UsageError
from wikivec.refresh import download
from wikivec.refresh.download import RemoteFile, connect
from wikivec.refresh.download_listing import newest_release

CONTENT = random.Random(0).randbytes(1 << 16)
FILE = RemoteFile("a", "b.xml.bz2", "sha256", hashlib.sha256(CONTENT).hexdigest())
PATH = "/a/b.xml.bz2"
PAGES = {"pages-articles.xml.bz2": b"pages"}
TABLES = {
    "categorylinkstable": {"categorylinks.sql.gz": b"1"},
    "linktargettable": {"linktarget.sql.gz": b"2"},
    "pagepropstable": {"page_props.sql.gz": b"3"},
}


@pytest.fixture
def site():
    with serving() as site:
        site.files[PATH] = CONTENT
        yield site


@pytest.fixture
def mirror(site):
    with connect(site.url, "me@example.org") as mirror:
        yield mirror


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    waits = []
    monkeypatch.setattr(download, "time", SimpleNamespace(sleep=waits.append))
    return waits


def names(release):
    return [file.name for file in release.files]


def test_a_cut_download_resumes_for_as_long_as_it_gains(site, mirror, tmp_path, waits):
    site.faults[PATH] = ["cut"] * 12
    assert mirror.download(FILE, tmp_path).read_bytes() == CONTENT
    assert site.ranges(PATH)[:3] == [None, "bytes=32768-", "bytes=49152-"]
    assert waits == [1] * 12
    assert [path.name for path in tmp_path.iterdir()] == [FILE.name]


@pytest.mark.parametrize(
    ("held", "faults", "ranges"),
    [
        (CONTENT[:100], [], ["bytes=100-"]),
        (CONTENT[:100], ["no ranges"], ["bytes=100-"]),
        (CONTENT, [], ["bytes=65536-"]),
        (b"x" * 100, [], ["bytes=100-", None]),
        (CONTENT + b"x", [], ["bytes=65537-", None]),
    ],
    ids=["a start", "no ranges", "all", "a bad start", "too much"],
)
def test_what_an_earlier_call_left_is_used_or_replaced(site, mirror, tmp_path, held, faults, ranges):
    (tmp_path / f"{FILE.name}.part").write_bytes(held)
    site.faults[PATH] = faults
    assert mirror.download(FILE, tmp_path).read_bytes() == CONTENT
    assert site.ranges(PATH) == ranges


def test_a_wrong_checksum_leaves_no_file(site, mirror, tmp_path):
    site.faults[PATH] = ["garbled"] * 2
    with pytest.raises(InputError, match=r"b\.xml\.bz2: does not match its published checksum"):
        mirror.download(FILE, tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_busy_server_gets_longer_waits_and_the_one_it_asks_for(site, mirror, tmp_path, waits):
    site.faults[PATH] = [503, 500, 429, 502]
    assert mirror.download(FILE, tmp_path).read_bytes() == CONTENT
    assert waits == [1, 2, 40, 15]


@pytest.mark.parametrize(("status", "tries"), [(503, 8), (403, 1), (404, 1)])
def test_trying_ends(site, mirror, tmp_path, status, tries):
    site.faults[PATH] = [status] * 20
    with pytest.raises(InputError, match=f"HTTP {status}"):
        mirror.download(FILE, tmp_path)
    assert len(site.requests) == tries


def test_the_user_agent_names_the_tool_and_the_contact(site, mirror):
    mirror.read("a/")
    agent = site.requests[0][1]["User-Agent"]
    assert agent.startswith("wikivec/") and "(me@example.org)" in agent


def test_a_password_stays_out_of_messages(site, tmp_path, capsys):
    site.faults[PATH] = [503, 403]
    with connect(site.url.replace("//", "//me:secret@"), None) as mirror, pytest.raises(InputError) as error:
        mirror.download(FILE, tmp_path)
    assert "secret" not in f"{error.value}{capsys.readouterr().err}"


@pytest.mark.parametrize("url", ["", "/srv/dumps", "file:///srv/dumps", "http://127.0.0.1:port"])
def test_a_mirror_must_be_a_web_address(url):
    with pytest.raises(UsageError, match="--mirror"), connect(url, None):
        pass


def test_an_oversized_listing_is_refused(site, mirror):
    site.files["/big"] = bytes(download.MAX_LISTING + 1)
    with pytest.raises(InputError, match="too large"):
        mirror.read("big")


def test_the_export_of_a_month_comes_before_its_legacy_dumps_and_takes_their_tables(site, mirror):
    site.export("zhwiki", "2025-12-01", b"old")
    site.export("zhwiki", "2026-01-01", b"a", b"b")
    site.legacy("zhwiki", "20260101", articlesdump=PAGES, **TABLES)
    site.legacy("zhwiki", "20260120", articlesdump=PAGES, **TABLES)
    assert names(newest_release(mirror, "zhwiki")) == [
        "zhwiki-2026-01-01-p1p1.xml.bz2",
        "zhwiki-2026-01-01-p2p2.xml.bz2",
        "zhwiki-20260101-categorylinks.sql.gz",
        "zhwiki-20260101-linktarget.sql.gz",
        "zhwiki-20260101-page_props.sql.gz",
    ]
    assert newest_release(mirror, "zhwiki", after="2026-01-01") is None


def test_unfinished_runs_are_passed_over(site, mirror):
    site.export("zhwiki", "2026-01-01", b"a")
    site.export("zhwiki", "2026-02-01", b"b", finished=False)
    site.legacy("zhwiki", "20260201", articlesdump="in-progress")
    assert newest_release(mirror, "zhwiki").date == "2026-01-01"
    assert newest_release(mirror, "zhwiki", after="2026-01-01") is None
    site.legacy("zhwiki", "20260201", articlesdump=PAGES)
    assert names(newest_release(mirror, "zhwiki")) == ["zhwiki-20260201-pages-articles.xml.bz2"]


def test_unfinished_tables_are_awaited_only_while_the_dump_is_young(site, mirror):
    pending = TABLES | {"linktargettable": "waiting"}
    for date in ("20200101", f"{datetime.now(UTC):%Y%m%d}"):
        site.legacy("zhwiki", date, articlesdump=PAGES, **pending)
    assert names(newest_release(mirror, "zhwiki")) == ["zhwiki-20200101-pages-articles.xml.bz2"]


TODAY = datetime.now(UTC)


@pytest.mark.parametrize("answer", [403, 404, 410, "notice"])
@pytest.mark.parametrize("place", ["/zhwiki/", f"/zhwiki/{TODAY:%Y%m%d}/dumpstatus.json"])
def test_an_export_is_used_whatever_the_legacy_folders_answer(site, mirror, answer, place):
    site.export("zhwiki", f"{TODAY:%Y-%m-%d}", b"a")
    site.legacy("zhwiki", "20200101", articlesdump=PAGES)
    if answer == "notice":
        site.files[place] = b"<html>These dumps have ended.</html>"
    else:
        site.faults[place] = [answer] * 9
    assert names(newest_release(mirror, "zhwiki")) == [f"zhwiki-{TODAY:%Y-%m-%d}-p1p1.xml.bz2"]
    assert newest_release(mirror, "zhwiki", after=f"{TODAY:%Y-%m-%d}") is None


@pytest.mark.parametrize("status", [None, b"", b'{"jobs": {"articlesd', 503])
@pytest.mark.parametrize(("days", "waits_for_it"), [(3, True), (15, False)])
def test_a_late_status_gets_the_wait_of_late_tables(site, mirror, status, days, waits_for_it):
    date = TODAY - timedelta(days)
    before, path = date - timedelta(31), f"/zhwiki/{date:%Y%m%d}/dumpstatus.json"
    site.legacy("zhwiki", f"{before:%Y%m%d}", articlesdump=PAGES, **TABLES)
    site.export("zhwiki", f"{date:%Y-%m-%d}", b"a")
    if status == 503:
        site.faults[path] = [status] * 8
    elif status is not None:
        site.files[path] = status
    assert (newest_release(mirror, "zhwiki", after=f"{before:%Y-%m-%d}") is None) == waits_for_it
    site.legacy("zhwiki", f"{date:%Y%m%d}", **TABLES)
    assert len(newest_release(mirror, "zhwiki").tables) == 3


@pytest.mark.parametrize(("prefix", "named"), [("/dumps", False), ("/elsewhere", True)])
def test_exports_and_legacy_dumps_may_have_different_prefixes(site, tmp_path, prefix, named):
    site.legacy("zhwiki", "20260101", **TABLES)
    site.files = {prefix + path: content for path, content in site.files.items()}
    site.export("zhwiki", "2026-01-01", b"a")
    with connect(site.url, None, site.url + prefix if named else None) as mirror:
        files = newest_release(mirror, "zhwiki").files
        assert b"".join(mirror.download(file, tmp_path).read_bytes() for file in files) == b"a123"


def test_a_mirror_that_refuses_exports_gives_its_legacy_dumps_or_its_refusal(site, mirror):
    site.faults[f"{EXPORTS}/zhwiki/"] = [403] * 2
    with pytest.raises(InputError, match="HTTP 403"):
        newest_release(mirror, "zhwiki")
    site.legacy("zhwiki", "20260101", articlesdump=PAGES)
    assert newest_release(mirror, "zhwiki").date == "2026-01-01"


def test_a_contact_in_any_script_stays_one_line_of_the_header(site):
    contact = RefreshSettings(contact="张三 <z@example.org>\r\nX: y").contact
    with connect(site.url, contact) as mirror:
        assert "(%E5%BC%A0%E4%B8%89 <z@example.org>%0D%0AX: y)" in mirror.client.headers["User-Agent"]
        assert mirror.read("absent") is None


def test_wikimedias_own_host_needs_a_contact(site, monkeypatch):
    monkeypatch.setattr(download, "WIKIMEDIA", "0.0.1")  # as if the loopback server were a subdomain
    with pytest.raises(UsageError, match=r"refresh\.contact"), connect(site.url, None):
        pass
    with connect(site.url, "me@example.org") as mirror:
        assert mirror.read("a/") and len(site.requests) == 1


def test_a_real_status_gives_each_page_once(site, mirror, data):
    status = (data / "site" / "enwiki-20240801-dumpstatus.json").read_bytes()
    site.files["/enwiki/20240801/dumpstatus.json"] = status
    assert [name.removeprefix("enwiki-20240801-") for name in names(newest_release(mirror, "enwiki"))] == [
        "pages-articles-multistream.xml.bz2",
        "categorylinks.sql.gz",
        "linktarget.sql.gz",
        "page_props.sql.gz",
    ]


def test_a_mirror_may_lie_under_a_path(site, tmp_path):
    site.legacy("zhwiki", "20260101", articlesdump=PAGES)
    site.files = {f"/pub/dumps{path}": content for path, content in site.files.items()}
    with connect(f"{site.url}/pub/dumps", None) as mirror:
        assert mirror.download(newest_release(mirror, "zhwiki").files[0], tmp_path).read_bytes() == b"pages"


def test_no_dump_at_all_is_an_error(site, mirror):
    site.files["/zhwiki/latest/readme"] = b""
    with pytest.raises(InputError, match="lists no dump of zhwiki"):
        newest_release(mirror, "zhwiki", after="2026-01-01")
    site.export("zhwiki", "2026-01-01", b"a", finished=False)
    with pytest.raises(InputError, match="no complete dump"):
        newest_release(mirror, "zhwiki")


@pytest.mark.parametrize("line", ["{}  a.xml.bz2\n", "\ufeff{} *a.xml.bz2\r\n\r\n", "{}  ./a.xml.bz2"])
def test_checksum_lines_as_tools_write_them(site, mirror, line):
    site.files[f"{EXPORTS}/zhwiki/2026-01-01/xml/bzip2/SHA256SUMS"] = line.format("A" * 64).encode()
    assert names(newest_release(mirror, "zhwiki")) == ["a.xml.bz2"]


@pytest.mark.parametrize("start", ["../", "/tmp/", "a/../../", "..\\", "%2e%2e%2f", "c:"])
def test_a_listed_name_cannot_leave_its_folder(site, mirror, start):
    site.files[f"{EXPORTS}/one/2026-01-01/xml/bzip2/SHA256SUMS"] = f"{'0' * 64}  {start}a.xml.bz2".encode()
    site.legacy("two", "20260101", articlesdump={f"{start}a.xml.bz2": b""})
    for wiki in ("one", "two"):
        with pytest.raises(InputError, match="not a plain file name"):
            newest_release(mirror, wiki)


@pytest.mark.parametrize(
    "path", ["/w/20260101/dumpstatus.json", f"{EXPORTS}/w/2026-01-01/xml/bzip2/SHA256SUMS"]
)
def test_an_error_page_in_place_of_a_listing_is_named(site, mirror, path):
    site.files[path] = b"<html>Sign in</html>"
    with pytest.raises(InputError, match=path):
        newest_release(mirror, "w")
