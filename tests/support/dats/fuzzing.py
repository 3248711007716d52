"""Seeded damage for dats, layouts and snapshots. Each `try_*` says whether its input was accepted.

Only acdream's own errors count as a refusal; any other is raised.
"""

import json
import math
import shutil
from contextlib import suppress

from importer.dat import open_dats
from importer.dat.writer import write_dat
from importer.errors import AcdreamError
from importer.golden.changes import compare_snapshots
from importer.golden.snapshot import read_snapshot, take_snapshot
from importer.golden.still import render_element, with_boxes
from importer.inspector import inspector_page
from importer.layout import Layouts
from importer.layout.classes import CLASS_NAMES
from importer.layout.probe import probe_slots
from importer.records import media
from importer.records.binary import encode
from importer.records.layout import LayoutDesc, StateDesc
from importer.records.properties import Property, PropertyKind, StringInfo
from importer.widgets import WidgetFactory
from importer.widgets.factory import WIDGET_CLASSES

INTEGERS = 0, 1, 2, 3, 5, -1, -7, 40, 300, 100_000, 2**31 - 1, -(2**31)
FLOATS = 0.0, 0.5, 1.0, -1.0, 2.5, 1e-30, 1e30, math.inf, -math.inf, math.nan
JSON_VALUES = None, True, -1, 1e400, 10**30, "", "0x1", "\ud800", "a/" * 99, [], [[]], [1, 2], {}, {"0": 1}, {"a": {}}


def damaged(data, generator, start=0):
    """`data` cut short, or with a few words or bytes from `start` onwards overwritten."""
    if generator.random() < 0.15:
        return data[: generator.randrange(len(data))]
    data = bytearray(data)
    for _ in range(generator.choice((1, 1, 2, 8))):
        at = generator.randrange(start, min(len(data), start + generator.choice((64, 1 << 30))))
        other = generator.randrange(len(data)) & ~3
        words = b"\xff\xff\xff\xff", b"\xff\xff\xff\x7f", bytes(4), generator.randbytes(1), data[other : other + 4]
        patch = generator.choice(words)[: len(data) - at]
        data[at : at + len(patch)] = patch
    return bytes(data)


def with_damaged_container(source, folder, generator):
    """A copy of a set, with damage to one dat's header, directory, block pointers or records."""
    shutil.copytree(source, folder, ignore=shutil.ignore_patterns("expected"), dirs_exist_ok=True)
    with open_dats(source) as dats:
        file = dats.file(generator.choice(("portal", "cell", "local", "highres")))
        root, entry = file.header.root_offset, generator.choice(list(file.entries()))
        start = generator.choice((0x140, root, root + 0xFC, entry.offset, 0x400))
        (folder / file.path.name).write_bytes(damaged(file.path.read_bytes(), generator, start))
    return entry.id


class LayoutFuzzer:
    """Gives a set's layouts values that decode well but that no sane tool would write."""

    def __init__(self, dats, folder):
        self.folder, self.kinds = folder, dats.property_kinds
        self.layouts = {layout_id: dats.load(LayoutDesc, layout_id) for layout_id in dats.ids(LayoutDesc)}
        self.records = dict(dats.file("local").records())
        self.tops = [(layout.id, top) for layout in self.layouts.values() for top in layout.elements]
        self.files = [0, 1, *(i for i in dats.file("portal").ids() if i >> 24 in (6, 0x40))][::7]
        self.fonts = list(dats.file("portal").ids(0x40000000, 0x40000FFF))
        shutil.copy(dats.file("portal").path, folder)

    def try_layout(self, generator, layout_id):
        self.random, layout = generator, self.layouts[layout_id]
        self.own_id, self.own_elements = layout_id, [element.id for element in layout.walk()] or [1]
        self.chance = generator.choice((1, 3, 10)) / len(self.own_elements)
        data = encode(layout._replace(elements=self._elements(layout.elements)))
        data = damaged(data, generator) if generator.random() < 0.1 else data
        write_dat(self.folder / "client_local_English.dat", "local", self.records | {layout_id: data})
        with open_dats(self.folder) as dats, suppress(AcdreamError):
            layouts = Layouts(dats)
            resolved = layouts.resolve(layout_id)
            probe_slots(resolved)
            json.loads(take_snapshot(layouts, resolved).to_json(), parse_constant=_refuse)
            size, level = generator.choice((None, (1, 1), (333, 77))), generator.choice((None, 0.0, 0.5))
            state, factory = generator.choice((None, 0, 1, 6, 13)), WidgetFactory(layouts)
            for top in resolved.elements:
                with suppress(AcdreamError):
                    still = render_element(factory, top, size=size, state=state, level=level, show_hidden=True)
                    with_boxes(still.image, still.widget, 1)
            return bool(inspector_page(layouts, resolved))
        return False

    def _elements(self, elements):
        return {key: self._element(element) for key, element in elements.items()}

    def _element(self, element):
        pick = self.random.choice
        element = element._replace(children=self._elements(element.children))
        while self.random.random() < min(self.chance, 0.8):
            layout_id, top = pick((pick(self.tops), (self.own_id, pick(self.own_elements))))
            element = element._replace(
                **pick(
                    (
                        {"type": 0, "base_layout": layout_id, "base_element": top},
                        {"type": pick((*WIDGET_CLASSES, pick(list(CLASS_NAMES)), 2**32 - 1))},
                        {pick(("x", "y", "width", "height", "z_level")): pick((None, *INTEGERS))},
                        {
                            "edges": tuple(pick((0, 1, 2, 3, 4, 4, 9)) for _ in range(4)),
                            "default_state": pick((0, 1, 6)),
                        },
                        {"base_state": self._state(element.base_state)},
                        {"base_state": self._state(element.base_state)},
                        {"states": {**element.states, (state := pick((0, 1, 6))): self._state(StateDesc(state))}},
                    )
                )
            )
        return element

    def _state(self, state):
        keys = self.random.choices([*self.kinds, *list(state.properties) * 10], k=self.random.choice((1, 5, 30)))
        properties = {key: item for key in keys if (item := self._property(key, 0))}
        steps = [*state.media, *(self._media() for _ in range(self.random.randrange(4)))]
        return state._replace(properties={**state.properties, **properties}, media=steps, pass_to_children=True)

    def _media(self):
        pick = self.random.choice
        image, number, count = pick(self.files), pick(FLOATS), pick((0, 1, 6, 99))
        return pick(
            (
                media.ImageMedia(image, pick((0, 1, 2, 3, 9))),
                media.AnimationMedia(number, 1, [image] * count),
                media.JumpMedia(count, number),
                media.StateMedia(count, number),
                media.PauseMedia(number, pick(FLOATS)),
                media.FadeMedia(number, pick(FLOATS), pick(FLOATS)),
                media.AlphaMedia(image),
            )
        )

    def _property(self, key, depth):
        pick, kind = self.random.choice, self.kinds[key]
        if kind in (PropertyKind.ARRAY, PropertyKind.STRUCT):
            nearby = [other for other in self.kinds if abs(other - key) < 4 and depth < 2]
            members = list(filter(None, (self._property(pick(nearby), depth + 1) for _ in nearby[: pick((0, 1, 5))])))
            return Property(key, kind, members if kind == PropertyKind.ARRAY else {m.id: m for m in members})
        text = pick(("", "\0\n\t", "W" * 3000, "a b\n" * 500, "</script>\U0001f600"))
        values = {
            PropertyKind.BOOL: (True, False),
            PropertyKind.INTEGER: INTEGERS,
            PropertyKind.FLOAT: FLOATS,
            PropertyKind.COLOR: (0, 0xFFFFFFFF),
            PropertyKind.ENUM: (0, 1, 2, 3, 4, 2**32 - 1, pick(self.own_elements), pick(self.tops)[1]),
            PropertyKind.DATA_ID: (pick(self.files), pick(self.fonts), self.own_id, pick(self.tops)[0]),
            PropertyKind.STRING_INFO: (StringInfo(1, 0x23000001), StringInfo(1, 2), StringInfo(literal=text)),
        }.get(kind)
        return values and Property(key, kind, pick(values))


def _refuse(constant):
    raise AssertionError(f"{constant} is not JSON")


def try_snapshot(document, path, generator):
    """Swaps or drops a few of the values in a snapshot, then compares it both ways with what it was."""
    path.write_text(json.dumps(document))
    original, copy = read_snapshot(path), json.loads(json.dumps(document))
    for _ in range(generator.choice((1, 1, 3))):
        holder, value = None, copy
        while isinstance(value, dict | list) and value and (holder is None or generator.random() < 0.8):
            holder, key = value, generator.choice(list(value) if isinstance(value, dict) else range(len(value)))
            value = holder[key]
        if generator.random() < 0.2:
            del holder[key]
        else:
            holder[key] = json.loads(json.dumps(generator.choice(JSON_VALUES)))
    path.write_text(json.dumps(copy))
    with suppress(AcdreamError):
        changed = read_snapshot(path)
        for change in compare_snapshots(original, changed) + compare_snapshots(changed, original):
            assert isinstance(change.name, str | None)
            json.dumps([change.detail(), *change], allow_nan=False)
        return True
    return False
