"""Models and rooms copied under new ids, with all that they use, so that no cache has met them before."""

from collections import defaultdict
from dataclasses import replace
from itertools import count

from importer.records.binary import decode, encode
from importer.records.cell import EnvCell, LandBlockInfo
from importer.records.environment import Environment
from importer.records.gfxobj import DegradeInfo, GfxObj
from importer.records.image import RenderSurface
from importer.records.registry import type_outside_cells
from importer.records.setup import Setup
from importer.records.surface import Surface, SurfaceTexture

# Rooms name their surfaces and shapes by 16 bits, so new ids must be low ones.
_FIRST_NUMBER = 0x1000


class RecordCopier:
    """Adds to `records`, a portal dat's bytes by id. Each edition has its own copy of whatever it asks for."""

    def __init__(self, records):
        self._records, self._made = records, {}
        self._numbers = defaultdict(lambda: count(_FIRST_NUMBER))

    def cell_record(self, record, edition):
        if not isinstance(record, EnvCell | LandBlockInfo):
            return record
        statics = [static._replace(model_id=self._copy(static.model_id, edition)) for static in record.statics]
        if isinstance(record, LandBlockInfo):
            buildings = [replace(each, model_id=self._copy(each.model_id, edition)) for each in record.buildings]
            return replace(record, statics=statics, buildings=buildings)
        environment, *surfaces = self._all([record.environment_id, *record.surface_ids], edition)
        return replace(record, statics=statics, environment_id=environment, surface_ids=surfaces)

    def _all(self, ids, edition):
        return [self._copy(record_id, edition) for record_id in ids]

    def _copy(self, old_id, edition):
        if old_id not in self._records:
            return old_id
        if (old_id, edition) not in self._made:
            family = old_id & 0xFF000000
            new_id = next(family | n for n in self._numbers[family] if family | n not in self._records)
            self._made[old_id, edition], self._records[new_id] = new_id, b""
            self._records[new_id] = self._bytes_of(old_id, new_id, edition)
        return self._made[old_id, edition]

    def _bytes_of(self, old_id, new_id, edition):
        kind, stored = type_outside_cells(old_id).record_class(), self._records[old_id]
        if kind in (Environment, RenderSurface):
            return new_id.to_bytes(4, "little") + stored[4:]
        match record := decode(kind, stored):
            case Surface():
                return encode(replace(record, texture_id=self._copy(record.texture_id, edition)))
            case SurfaceTexture():
                record.image_ids = self._all(record.image_ids, edition)
            case GfxObj():
                record.degrade_id, *record.surface_ids = self._all([record.degrade_id, *record.surface_ids], edition)
            case DegradeInfo():
                record.levels = [replace(each, gfxobj_id=self._copy(each.gfxobj_id, edition)) for each in record.levels]
            case Setup():
                record.part_ids = self._all(record.part_ids, edition)
        return encode(replace(record, id=new_id))
