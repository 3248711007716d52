"""Small dat sets made of the layouts that a test describes, and modded copies of real sets."""

import shutil

from importer.dat import DatSet
from importer.dat.header import DAT_KINDS
from importer.dat.writer import write_dat
from importer.records.binary import encode
from importer.records.layout import ElementDesc, LayoutDesc
from importer.records.mappers import EnumMapper
from importer.records.properties import MasterProperty, PropertyDesc, PropertyKind

HIDE, MAX_CHARS, FONTS, FONT, CAPTION = 0x3B, 0x1E, 0x1A, 0x18, 0x17
KINDS = {
    HIDE: PropertyKind.BOOL,
    MAX_CHARS: PropertyKind.INTEGER,
    FONTS: PropertyKind.ARRAY,
    FONT: PropertyKind.DATA_ID,
    CAPTION: PropertyKind.STRING_INFO,
}


def element(element_id, element_type=3, *children, base=(0, 0), rect=(None,) * 4, **fields):
    x, y, width, height = rect
    children = {child.id: child for child in children}
    return ElementDesc(element_id, element_type, base[1], base[0], x, y, width, height, children=children, **fields)


def dats_with(folder, layouts, names=None):
    """`layouts` maps each layout id to its top-level elements."""
    descriptors = {key: PropertyDesc(key, kind) for key, kind in KINDS.items()}
    master = MasterProperty(0x39000001, {HIDE: "hide", CAPTION: "caption"}, descriptors)
    portal = [master, EnumMapper(0x2200001B, names or {})]
    local = [LayoutDesc(layout_id, {top.id: top for top in tops}) for layout_id, tops in layouts.items()]
    for kind, records in ("portal", portal), ("local", local):
        write_dat(folder / DAT_KINDS[kind].file_name, kind, {record.id: encode(record) for record in records})
    return DatSet(folder)


def modded(dats, folder, layout_id, element_id, **fields):
    """A copy of the UI dats in which one stored element has other values."""

    def changed(elements):
        return {
            key: stored._replace(children=changed(stored.children), **(fields if key == element_id else {}))
            for key, stored in elements.items()
        }

    layout = dats.load(LayoutDesc, layout_id)
    local = dats.file("local")
    records = dict(local.records())
    records[layout_id] = encode(layout._replace(elements=changed(layout.elements)))
    write_dat(folder / local.path.name, "local", records)
    shutil.copy(dats.file("portal").path, folder)
    return folder
