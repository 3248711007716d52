"""What the explorer's pages share: the dats, and the little that is remembered about them between requests."""

import secrets
import threading
from array import array
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from flask import abort, current_app, render_template, request
from markupsafe import Markup

from importer.dat import DatSet
from importer.dat.bulk import all_ids
from importer.dat.change_time import stamp
from importer.dat.header import DAT_KINDS
from importer.errors import AcdreamError
from importer.ids import parse_id
from importer.mods import Mod
from importer.pictures.world_map import DerethMap
from importer.toolkit.lookup import Selection, Stored, holders, locate, record_names
from importer.toolkit.plain import to_plain

_FEW_IDS = 1 << 28
"""A narrower range of the cell dat is quicker to walk than the whole is to read in bulk."""
_Stamps = dict[Path, tuple[int, ...] | None]


class Site:
    def __init__(self, dats: DatSet, capture_path: Path | None = None) -> None:
        self.dats = dats
        self.capture_path = capture_path
        self.drawing_map = threading.Lock()
        """A `DerethMap` is for one thread at a time."""
        self._reloading = threading.Condition()
        self._requests_running = 0
        self._mod_changes = 0
        self._dat_paths = self._paths_in_use()
        self._stamps: _Stamps | None = self._dat_stamps()
        self._forget()

    def _forget(self) -> None:
        self.world_map = lru_cache(1)(lambda: DerethMap(self.dats))
        self.names = lru_cache(1)(self._names)
        self.ids = lru_cache(8)(self._ids)
        self.decoded = lru_cache(2)(self._decoded)
        self.version = secrets.token_hex(4)
        """In the URL of whatever a browser may cache, as the same port may later serve other dats."""

    @property
    def mod_problems(self) -> list[str]:
        """Files of a mod that were saved broken. Their records stay as they were."""
        return [str(problem) for layer in self.dats.layers if isinstance(layer, Mod) for problem in layer.problems]

    def start_request(self, *, reload_mods: bool) -> int:
        """Takes in dats that were edited, replaced, added or deleted. Give the result to `finish_request`."""
        with self._reloading:
            # Dats cannot be closed while a request is reading them.
            while (stamps := self._dat_stamps()) != self._stamps and self._requests_running:
                self._reloading.wait()
            if dats_changed := stamps != self._stamps:
                self._reopen(stamps)
            if (reload_mods or dats_changed) and self.dats.reload().changed:
                self._mod_changes += 1
                self._forget()
            self._requests_running += 1
            return self._mod_changes

    def finish_request(self, mod_changes_at_start: int) -> None:
        """A request that outlasts a mod's change may have put what it read before it into the new caches."""
        with self._reloading:
            self._requests_running -= 1
            self._reloading.notify_all()
            if mod_changes_at_start != self._mod_changes:
                self.dats.forget_all()
                self._forget()

    def _reopen(self, stamps: _Stamps) -> None:
        self._stamps = None  # If this fails, the next request tries again.
        self._forget()
        self.dats.close()
        self.dats.set_layers(self.dats.layers)
        self._dat_paths, self._stamps = self._paths_in_use(), stamps

    def _paths_in_use(self) -> set[Path]:
        with suppress(AcdreamError, OSError):
            return {file.path for file in Selection().files(self.dats, lambda _: None)}
        return set()

    def _dat_stamps(self) -> _Stamps:
        paths = self._dat_paths.union(self.dats.folder.glob("*.[dD][aA][tT]"))
        return {path: stamp(path) for path in paths}

    def _names(self) -> dict[int, str]:
        with suppress(AcdreamError):  # A damaged id map is an error on its own page, not on every page.
            return record_names(self.dats)
        return {}

    def name_of(self, dat: str, record_id: int) -> str:
        return "" if dat == "cell" else self.names().get(record_id, "")

    def _ids(self, selection: Selection) -> tuple[list[tuple[str, "array[int]"]], list[AcdreamError]]:
        """Each dat's selected ids, and the damage that hid any others."""
        problems: list[AcdreamError] = []
        files = selection.files(self.dats, problems.append)
        listed = []
        for file in files:
            ids = all_ids(file) if file.kind == "cell" and selection.last - selection.first > _FEW_IDS else None
            chosen = selection.ids(file, problems.append) if ids is None else selection.among(file.kind, ids)
            listed.append((file.kind, chosen))
        return listed, problems

    def _decoded(self, stored: Stored) -> tuple[Any, Any]:
        """A record and its plain data, kept for the requests that open its folded fields."""
        record = stored.decode(self.dats)
        return record, to_plain(record, storage=False)

    def locate(self, text: str) -> Stored:
        """The record that a URL names. Where dats share an id and `?dat=` does not choose, a cell comes last."""
        dat = dat_argument()
        if (record_id := parse_id(text)) is not None and (found := holders(self.dats, record_id, dat, lambda _: None)):
            return min(found, key=lambda stored: stored.file.kind == "cell")
        return locate(self.dats, text, dat)


def site() -> Site:
    state: Site = current_app.extensions["site"]
    return state


def dat_argument() -> str | None:
    dat = request.args.get("dat", "").lower() or None
    if dat and dat not in DAT_KINDS:
        abort(400, f"There is no dat called {dat}. The dats are {', '.join(DAT_KINDS)}")
    return dat


def count_argument(name: str) -> int:
    text = request.args.get(name) or "0"
    if not (text.isdecimal() and len(text) <= 10):
        abort(400, f"{name} is a whole number, not {text!r}")
    return int(text)


def id_argument(name: str) -> int:
    text = request.args.get(name) or "0"
    if (value := parse_id(text)) is None:
        abort(400, f"{name} is an id such as 0x09000001, not {text!r}")
    return value


def abandonment_check() -> Callable[[], None]:
    """Gives a function that ends the request if its page has been left, so that long work does not slow the next."""
    is_abandoned = request.environ.get("waitress.client_disconnected", bool)

    def check() -> None:
        if is_abandoned():
            abort(408)

    return check


def stop_if_abandoned() -> None:
    abandonment_check()()


def section(title: str, content: str) -> str:
    """A part of a page that is loaded later: bare for the page's script, and as a page for whoever follows its link."""
    if request.headers.get("Sec-Fetch-Dest") == "empty":
        return content
    return render_template("section.html", title=title, content=Markup(content))
