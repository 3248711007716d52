"""Carrying out `acdream render`: one picture or clip, or contact sheets, saved with the list of what they lacked."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from PIL.Image import Image

from acdream_cli.common.dat_options import carrying_on, progress_bar
from acdream_cli.common.output import note, print_json, print_lines, print_table
from acdream_cli.common.saving import note_missing, save_clip, save_picture
from acdream_cli.rendering.request import RenderRequest, SubjectKind
from acdream_cli.rendering.subjects import OnError, Subject, find_subjects
from importer.dat import DatSet
from importer.errors import AcdreamError
from importer.golden.still import scaled
from importer.ids import format_id
from importer.missing import listing_missing
from importer.pictures.contact_sheet import ContactSheet, sheet_capacity

_CELL = 128, 128
_FPS = 25.0


def render(dats: DatSet, request: RenderRequest) -> None:
    with carrying_on() as warn, listing_missing() as missing:
        subjects, is_sheet = find_subjects(dats, request, warn)
        request.check_against({subject.kind for subject in subjects} | ({SubjectKind.SHEET} if is_sheet else set()))
        if request.motions:
            _list_motions(subjects[0], request.as_json)
            return
        if not is_sheet:
            fps = (request.fps or _FPS) if request.may_be_clip else 0.0
            frames = subjects[0].draw(request.size, fps)
            frames = frames if subjects[0].kind is SubjectKind.LAYOUT else [scaled(f, request.scale) for f in frames]
            path = request.output or Path(f"{subjects[0].title}.png")
            _save(path, frames, request, chosen=request.output is not None)
            _report([(path, frames[0].size)], missing, request.as_json, frames=len(frames))
            return
        failed: list[str] = []
        first, files = request.output or Path(f"{subjects[0].type_name if request.type_name else 'sheet'}.png"), []
        for number, sheet in enumerate(_sheets(subjects, request, failed, warn), 1):
            path = first if number == 1 else first.with_stem(f"{first.stem}-{number}")
            _save(path, [sheet], request, chosen=path == request.output)
            files.append((path, sheet.size))
        _report(files, missing, request.as_json, records=[f"0x{each.title}" for each in subjects], failed=failed)


def _sheets(subjects: Sequence[Subject], request: RenderRequest, failed: list[str], warn: OnError) -> Iterator[Image]:
    """A record that cannot be drawn is crossed out, reported and added to `failed`."""
    cell = request.size or _CELL
    capacity = sheet_capacity(cell, request.columns, request.scale)
    with progress_bar("Drawing") as show_progress:
        for start in range(0, len(subjects), capacity):
            page = subjects[start : start + capacity]
            sheet = ContactSheet(len(page), cell, request.columns, request.scale)
            for done, subject in enumerate(page, start + 1):
                try:
                    picture: Image | None = subject.draw(cell, 0.0)[0]
                except AcdreamError as error:
                    picture = None
                    failed.append(f"0x{subject.title}")
                    warn(error if subject.title in str(error) else AcdreamError(f"0x{subject.title}: {error}"))
                sheet.add(picture, subject.title, subject.name or subject.type_name)
                show_progress(done, len(subjects))
            yield scaled(sheet.image, request.scale)


def _list_motions(subject: Subject, as_json: bool) -> None:
    motions = subject.motions()
    rows = [(m.name, m.seconds, [*dict.fromkeys(format_id(s.animation_id) for s in m.segments)]) for m in motions]
    if as_json:
        print_json({"motions": [{"name": name, "seconds": time, "animations": ids} for name, time, ids in rows]})
    elif rows:
        print_table(["motion", "seconds", "animations"], [(name, f"{t:.2f}", " ".join(ids)) for name, t, ids in rows])
    else:
        note(
            f"0x{subject.title} has no motions of its own. If a server gives it a table, name that with --motion-table"
        )


def _save(path: Path, frames: list[Image], request: RenderRequest, chosen: bool) -> None:
    if request.may_be_clip:
        save_clip(path, frames, request.fps or _FPS, force=request.force, chosen=chosen)
    else:
        save_picture(path, frames[0], force=request.force, chosen=chosen)


def _report(
    files: list[tuple[Path, tuple[int, int]]], missing: Mapping[int, str], as_json: bool, **more: object
) -> None:
    note_missing(missing)
    if as_json:
        head = {"file": str(files[0][0]), "size": files[0][1], "missing": list(map(format_id, missing))}
        print_json(head | {"files": [str(path) for path, _ in files]} | more)
    else:
        frames = f", {more['frames']} frames" if more.get("frames", 1) != 1 else ""
        print_lines([f"{path}  {width}x{height}{frames}"] for path, (width, height) in files)
