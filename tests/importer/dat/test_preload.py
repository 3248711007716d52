"""Decoding large records a little at a time."""

import pytest

from importer.dat import open_dats
from importer.dat.writer import write_dat
from importer.errors import RecordError
from importer.records.binary import encode
from importer.records.environment import Environment
from importer.records.gfxobj import GfxObj
from importer.sample import open_sample

INN = 0x01000C17


@pytest.mark.parametrize("record_class", [GfxObj, Environment])
def test_the_largest_records_come_in_many_steps_and_only_once(record_class):
    with open_sample() as dats:
        largest = max(dats.ids(record_class), key=lambda record_id: len(dats.raw(record_id)))
        assert len(list(dats.preload(record_class, largest))) > 20
        assert not list(dats.preload(record_class, largest))
        assert encode(dats.load(record_class, largest)) == dats.raw(largest)


@pytest.mark.parametrize("damage", [lambda data: data[:9000], lambda data: data + bytes(4)], ids=["short", "long"])
def test_damage_is_left_for_get_to_report(sample, tmp_path, damage):
    write_dat(tmp_path / "client_portal.dat", "portal", {INN: damage(sample.raw(INN))})
    with open_dats(tmp_path) as dats:
        list(dats.preload(GfxObj, INN))
        assert not list(dats.preload(GfxObj, INN + 1))
        with pytest.raises(RecordError):
            dats.get(GfxObj, INN)
