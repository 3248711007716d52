"""A journal on disk: one versioned JSON file for each server and character."""

import hashlib
import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path

from client.settings import settings_path
from importer.errors import AcdreamError
from importer.files import write_atomically
from importer.format_version import version_fault

VERSION = 1
_LATEST_TIME = 1e11


class JournalError(AcdreamError):
    """A journal file cannot be used, and so must not be replaced."""


@dataclass(eq=False, slots=True)
class JournalPage:
    label: str = ""
    title: str = ""
    notes: str = ""
    location: str = ""
    timer_seconds: int = 0
    timer_ends: float | None = None
    """In Unix time, so that a timer runs while the player is away. None if it is not running."""

    def is_valid(self) -> bool:
        return (
            all(isinstance(text, str) for text in (self.label, self.title, self.notes, self.location))
            and type(self.timer_seconds) is int
            and 0 <= self.timer_seconds < _LATEST_TIME
            and isinstance(self.timer_ends, int | float | None)
            and 0 <= (self.timer_ends or 0) < _LATEST_TIME
        )


def journal_path(host: str, world: str, character: str) -> Path:
    """Beside the settings. The port plays no part, as the sandbox's changes with each run."""
    server = _file_name(host.rstrip("."), world)
    return settings_path().parent / "journals" / server / f"{_file_name(character.lstrip('+'))}.json"


def _file_name(*names: str) -> str:
    """Safe on any system whatever the server sent, and distinct for names that differ by more than letter case."""
    whole = "\n".join(names).lower()
    digest = hashlib.sha256(whole.encode(errors="replace")).hexdigest()[:8]
    return f"{re.sub(r'[^a-z0-9]+', '-', whole)[:60].strip('-')}_{digest}"


def read_journal(path: Path) -> list[JournalPage]:
    """No pages if there is no file."""
    try:
        document = json.loads(path.read_bytes())
        if fault := version_fault(document["version"], VERSION):
            raise JournalError(f"{path} {fault}")
        pages = [JournalPage(**page) for page in document["pages"]]
    except FileNotFoundError:
        return []
    except OSError as error:
        raise JournalError(f"{path} cannot be read ({error.strerror})") from error
    except (ValueError, RecursionError) as error:
        raise JournalError(f"{path} is damaged ({error})") from error
    except (KeyError, TypeError) as error:
        raise JournalError(f"{path} does not have a journal's fields") from error
    for number, page in enumerate(pages, 1):
        if not page.is_valid():
            raise JournalError(f"{path} is damaged (page {number} has a value of the wrong kind)")
    return pages


def write_journal(path: Path, pages: list[JournalPage]) -> None:
    document = {"version": VERSION, "pages": [asdict(page) for page in pages]}
    write_atomically(path, json.dumps(document, indent=2).encode())
