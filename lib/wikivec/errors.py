"""Faults that a user can mend. The command line prints these as one message, with no trace."""

from os import PathLike

NOT_UTF8 = "is not UTF-8 text; save it as UTF-8"


class WikivecError(Exception):
    """A failure whose message says all that the user needs."""

    exit_code = 1


class UsageError(WikivecError):
    """A wrong call or setting."""

    exit_code = 2


class InputError(WikivecError):
    """A fault in a file."""

    def __init__(self, path: str | PathLike[str], cause: str) -> None:
        super().__init__(str(path), cause)
        self.path = str(path)
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.path}: {self.cause}"
