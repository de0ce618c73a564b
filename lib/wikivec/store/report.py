"""report.html is in no manifest, so its first bytes tell ours from a user's file of that name."""

from wikivec.store.files import Files

REPORT = "report.html"
SIGNATURE = "<!doctype html><!-- written by wikivec, which may replace or remove this file -->"


def is_report(files: Files, path: str) -> bool:
    """Whether there is a file at `path`, and wikivec wrote it as a report."""
    if not files.exists(path) or files.is_folder(path):
        return False
    with files.open(path) as stream:
        return stream.read(len(SIGNATURE)) == SIGNATURE.encode()
