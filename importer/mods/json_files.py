"""Reading the JSON files of a mod."""

from collections import Counter
from pathlib import Path
from typing import Any

from importer.files import protect
from importer.mods.errors import ModError

MAX_FILE_SIZE = 512 << 20


def read_file(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_FILE_SIZE:
            raise ModError(path, f"it is larger than the limit of {MAX_FILE_SIZE >> 20} MB")
        return protect(path).read_bytes()
    except OSError as error:
        raise ModError(path, f"it cannot be read: {error.strerror}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(result := dict(pairs)) < len(pairs):
        raise ValueError(f"the key {Counter(key for key, _ in pairs).most_common(1)[0][0]!r} is given twice")
    return result


def read_json(path: Path) -> dict[str, Any]:
    import json  # Listing a mod should cost a command next to nothing.

    try:
        document = json.loads(read_file(path), object_pairs_hook=_without_repeats)
    except RecursionError:
        raise ModError(path, "its JSON is nested too deeply") from None
    except UnicodeDecodeError:
        raise ModError(path, "it is not UTF-8 text. Save it as UTF-8") from None
    except ValueError as error:
        raise ModError(path, f"it is not valid JSON: {error}") from None
    if not isinstance(document, dict):
        raise ModError(path, "it should hold one JSON object")
    return document


def companion_files(path: Path) -> set[Path]:
    """The buffers and images that a .gltf names. A fault in it is left for the import to report."""
    from urllib.parse import unquote

    try:
        document = read_json(path)
        uris = [item.get("uri", "data:") for key in ("buffers", "images") for item in document.get(key, ())]
        return {path.parent / unquote(uri) for uri in uris if not uri.startswith("data:")}
    except (ModError, AttributeError, TypeError):
        return set()
