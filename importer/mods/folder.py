"""Which files in a mod's folder are records. This lists names, and opens no record's file."""

import os
import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from operator import attrgetter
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
_STARTS_LIKE_AN_ID = r"(?:0x)?(?=[a-f]*\d)[0-9a-f]{6,10}(?![0-9a-z])"
_SAVED_AS_TEXT = r"(?:0x)?[0-9a-f]{8}(\.json\.txt)?"
# What acdream writes only to be looked at.
_VIEW = r"[0-9a-f]{8}\.(csv|diff\.png|scene\.glb|animated\.glb)"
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


stamp_of = attrgetter("st_mtime_ns", "st_ctime_ns", "st_size")
_NO_STAMP = 0, 0, -1
_by_name = attrgetter("name")


def list_folder(folder: Path, ignore: Sequence[str], *, stamped: bool = True) -> Listing:
    """Without `stamped`, it saves a `stat` for each file, and a later listing finds every file changed."""
    listing = Listing({}, [], [])
    others, models = [], []
    match_name, files = _RECORD_NAME.fullmatch, listing.files
    for dat, entries in _walk(str(folder), "", None, [pattern.lower().rstrip("/") for pattern in ignore], ()):
        for entry in entries:
            if not (match := match_name(entry.name.lower())):
                others.append(Path(entry.path))
            elif entry.is_file():
                record_id, suffix = int(match[1], 16), match[2]
                stamp = stamp_of(entry.stat()) if stamped else _NO_STAMP
                file = tuple.__new__(ModFile, (record_id, dat, suffix, entry.path, stamp))
                files[record_id] = sorted([*files[record_id], file], key=_by_name) if record_id in files else [file]
                if suffix == "gltf":
                    models.append(file)
            else:
                listing.misnamed.append(ModError(Path(entry.path), "it is a broken link, or not an ordinary file"))
    for model in models:
        others = _claim_companions(listing, model, others)
    for path in sorted(others):
        name, suffix = path.name.lower(), path.suffix.lower()[1:]
        is_media = suffix in SUFFIXES or suffix in _OTHER_MEDIA
        if re.fullmatch(_VIEW, name):
            listing.unused.append(path)
        elif (is_media and re.match(_STARTS_LIKE_AN_ID, name)) or re.fullmatch(_SAVED_AS_TEXT, name):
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
) -> Iterator[tuple[str | None, list["os.DirEntry[str]"]]]:
    """Each folder's files, with the dat that it or a folder above it names."""
    if (real := os.path.realpath(folder)) in parents:  # A link to a folder above.
        return
    with os.scandir(folder) as found:
        entries = [entry for entry in found if entry.name[0] not in ".~#"]
    for pattern in ignore:
        entries = [e for e in entries if not any(fnmatchcase(at + e.name.lower(), pattern) for at in (inner, ""))]
    yield dat, [entry for entry in entries if not entry.is_dir()]
    for entry in filter(os.DirEntry.is_dir, entries):
        if (name := entry.name.lower()) not in _SYSTEM_FOLDERS:
            named = name if name in DAT_KINDS else dat
            yield from _walk(entry.path, f"{inner}{name}/", named, ignore, (*parents, real))
