"""The errors that acdream raises on purpose. Each message is a sentence fit to show a user."""

from pathlib import Path

from importer.ids import format_id


class AcdreamError(Exception):
    """Input that cannot be used. The command line prints the message and exits with status 2."""


class DatError(AcdreamError):
    """A dat file is absent, of the wrong kind, or damaged outside any one record."""

    def __init__(self, cause: str, path: Path | None = None, subject: str = "it") -> None:
        """`cause` is said of `path`, as in "is empty". With no `subject` to stand for the path, it is a clause."""
        super().__init__(cause, path, subject)
        self.cause = cause
        self.path = path
        self.subject = subject

    def __str__(self) -> str:
        if self.path is None:
            return self.cause
        return f"{self.path} {self.cause}" if self.subject else f"{self.path}: {self.cause}"

    def without_path(self) -> str:
        """For a report that is meant to be shared."""
        return f"{self.subject} {self.cause}" if self.path and self.subject else self.cause


class MissingRecordError(AcdreamError):
    """The dats hold no record with the id or name asked for."""


class FormatError(AcdreamError):
    """Bytes that break their format. Decoders raise this, knowing the offset but not the record."""

    def __init__(self, cause: str, offset: int) -> None:
        super().__init__(cause, offset)
        self.cause = cause
        self.offset = offset

    def __str__(self) -> str:
        return f"{self.cause} (at offset {self.offset})"


class RecordError(AcdreamError):
    """One record is damaged; the rest of its dat may well be readable."""

    def __init__(self, file: str, record_id: int, offset: int, cause: str) -> None:
        super().__init__(file, record_id, offset, cause)
        self.file = file
        self.record_id = record_id
        self.offset = offset
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.file}: record {format_id(self.record_id)}, offset {self.offset}: {self.cause}"
