"""Exceptions, which carry the library's messages."""


class Error(Exception):
    """Any failure that the library reports, but for MemoryError."""


class ArgumentError(Error, ValueError):
    """An argument or a setting is not valid."""


class LimitError(Error, ValueError):
    """The input is past a stated limit."""


class FormatError(Error, ValueError):
    """The bytes are damaged, or of another kind."""


class VersionError(FormatError):
    """The bytes were written by a later release."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class ReplayError(Error):
    """A run did not end as its replay expects."""


_BY_STATUS: dict[int, type[Exception]] = {
    1: ArgumentError,
    2: MemoryError,
    3: LimitError,
    4: FormatError,
    5: VersionError,
    6: FileError,
}


def error_for_status(status: int, message: str) -> Exception:
    """The exception for an mc_status."""
    return _BY_STATUS.get(status, Error)(message)
