"""Recordings and mods name the sample's invented ids, so those of a release keep their meaning.

The fixture lists, for each record of the released world, the invented ids that it uses. A model is thus tied to its
meshes, a mesh to its surfaces, and so on down. If this fails, build what is new inside `Library.since_release`.
"""

import json
from pathlib import Path

from importer.ids import format_id
from importer.records.registry import type_of
from importer.toolkit.uses import used_ids

RELEASED = json.loads((Path(__file__).parents[3] / "fixtures/released_sample_ids.json").read_text())
# The two blades have since been given a texture in place of plain steel.
REPAINTED = {"0x0100E077", "0x0100E078"}


def test_released_records_use_the_ids_that_they_did(sample):
    changed = set()
    for key, before in RELEASED.items():
        record = sample.load(type_of("portal", int(key, 16)).record_class(), int(key, 16))
        if not set(before.split()) <= set(map(format_id, used_ids(record))):
            changed.add(key)
    assert changed == REPAINTED
