"""Which files in a mod's folder are records. This lists names, and opens no record's file."""

import os
import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from importer.dat.header import DAT_KINDS
from importer.mods.errors import ModError
from importer.mods.manifest import MANIFEST_NAME

MODEL_SUFFIXES = ("glb", "gltf")
SUFFIXES = ("png", "wav", "mp3", "json", "bin", *MODEL_SUFFIXES)
# Formats that someone might expect a mod to take. Editors' own formats (xcf, psd, blend) are sources, and left alone.
_OTHER_MEDIA = {"jpg", "jpeg", "bmp", "tga", "dds", "gif", "webp", "tif", "tiff", "ogg", "flac", "obj", "fbx"}
_RECORD_NAME = re.compile(rf"(?:0x)?([0-9a-f]{{8}})\.({'|'.join(SUFFIXES)})")
_STARTS_LIKE_AN_ID = re.compile(r"(?:0x)?(?=[a-f]*\d)[0-9a-f]{6,10}(?![0-9a-z])")
_SAVED_AS_TEXT = re.compile(r"(?:0x)?[0-9a-f]{8}(\.json\.txt)?")
# What acdream writes only to be looked at.
_VIEW = re.compile(r"[0-9a-f]{8}\.(csv|diff\.png|scene\.glb|animated\.glb)")
_SYSTEM_FOLDERS = ("__macosx", "__pycache__", "$recycle.bin")


class ModFile(NamedTuple):
    id: int
    dat: str | None
    """The dat that a folder above it names."""
    suffix: str
    name: str
    """Its path, as text: a thousand `Path`s take longer to make than the listing does."""
    stamp: tuple[int, int, int]
    """Changes whenever the file is saved."""

    @property
    def path(self) -> Path:
        return Path(self.name)


class Listing(NamedTuple):
    files: dict[int, list[ModFile]]
    misnamed: list[ModError]
    unused: list[Path]
    """Pictures, sounds and the like whose names are nothing like an id."""


def stamp_of(status: os.stat_result) -> tuple[int, int, int]:
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def list_folder(folder: Path, ignore: Sequence[str]) -> Listing:
    listing = Listing({}, [], [])
    others, models = [], []
    for entry, dat in _walk(str(folder), "", None, [pattern.lower().rstrip("/") for pattern in ignore], ()):
        if not (match := _RECORD_NAME.fullmatch(entry.name.lower())):
            others.append(Path(entry.path))
        elif not entry.is_file():
            listing.misnamed.append(ModError(Path(entry.path), "it is a broken link, or not an ordinary file"))
        else:
            file = ModFile(int(match[1], 16), dat, match[2], entry.path, stamp_of(entry.stat()))
            listing.files.setdefault(file.id, []).append(file)
            if file.suffix == "gltf":
                models.append(file)
    for model in models:
        others = _claim_companions(listing, model, others)
    for path in others:
        name, suffix = path.name.lower(), path.suffix.lower()[1:]
        is_media = suffix in SUFFIXES or suffix in _OTHER_MEDIA
        if _VIEW.fullmatch(name):
            listing.unused.append(path)
        elif (is_media and _STARTS_LIKE_AN_ID.match(name)) or _SAVED_AS_TEXT.fullmatch(name):
            rule = f"a record's file is named by its eight hex digits and ends in .{', .'.join(SUFFIXES)}"
            listing.misnamed.append(ModError(path, f'{rule}. Rename it, or list it under "ignore" in {MANIFEST_NAME}'))
        elif is_media and not name.endswith(".schema.json") and (name, path.parent) != (MANIFEST_NAME, folder):
            listing.unused.append(path)
    return listing


def _claim_companions(listing: Listing, model: ModFile, others: list[Path]) -> list[Path]:
    """A .gltf keeps its buffers and textures in files beside it. Saving one of them counts as saving the model."""
    from importer.mods.json_files import companion_files

    companions = companion_files(model.path)
    stamps = [model.stamp, *(stamp_of(path.stat()) for path in companions if path.is_file())]
    stamp = max(s[0] for s in stamps), max(s[1] for s in stamps), sum(s[2] for s in stamps)
    listing.files[model.id] = [
        file._replace(stamp=stamp) if file is model else file
        for file in listing.files[model.id]
        if file.path not in companions
    ]
    return [path for path in others if path not in companions]


def _walk(
    folder: str, inner: str, dat: str | None, ignore: list[str], parents: tuple[str, ...]
) -> Iterator[tuple["os.DirEntry[str]", str | None]]:
    if (real := os.path.realpath(folder)) in parents:  # A link to a folder above.
        return
    with os.scandir(folder) as found:
        entries = sorted(found, key=lambda entry: entry.name)
    for entry in entries:
        name = entry.name.lower()
        if name[0] in ".~#" or (ignore and any(fnmatchcase(inner + name, p) or fnmatchcase(name, p) for p in ignore)):
            continue
        if not entry.is_dir():
            yield entry, dat
        elif name not in _SYSTEM_FOLDERS:
            yield from _walk(
                entry.path, f"{inner}{name}/", name if name in DAT_KINDS else dat, ignore, (*parents, real)
            )
