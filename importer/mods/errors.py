"""The error for a fault in a mod."""

from pathlib import Path

from importer.errors import DatError


class ModError(DatError):
    """A file of a mod cannot be used. It is a DatError because it is met wherever a damaged dat would be."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(cause, path, subject="")
        self.args = path, cause

    def without_path(self) -> str:
        return f"{self.path and self.path.name}: {self.cause}"
