"""Seeded damage through whole commands, and layouts built to exhaust time or memory."""

import json
import random
from pathlib import Path

import pytest

from importer.golden.still import render_element
from importer.layout import Layouts
from importer.layout.resolver import LayoutError
from importer.records.layout import MAX_DEPTH, StateDesc
from importer.records.media import ImageMedia
from importer.widgets import WidgetFactory
from importer.widgets.painter import PaintError
from tests.support.dats.fuzzing import LayoutFuzzer, try_snapshot, with_damaged_container
from tests.support.dats.layouts import dats_with, element

LAYOUT = 0x21000001
SNAPSHOT = Path(__file__).parents[2] / "fixtures/formats/snapshot-v1.json"


def test_damaged_containers_end_in_a_status_never_a_fault(acdream, conformance_dir, tmp_path):
    generator, statuses = random.Random(5), set()
    for _ in range(12):
        record = hex(with_damaged_container(conformance_dir, tmp_path, generator))
        for command in ["verify"], ["info"], ["ls"], ["show", record], ["refs", record], ["diff", conformance_dir]:
            outcome = acdream(*command, "--dats", tmp_path)
            assert "decoder failed" not in outcome.out
            assert outcome.status < 2 or "Error: " in outcome.err
            statuses.add(outcome.status)
    assert statuses == {0, 1, 2}


def test_senseless_layouts_are_painted_and_inspected_or_refused(sample, tmp_path):
    fuzzer, generator = LayoutFuzzer(sample, tmp_path), random.Random(7)
    layouts = 0x21000006, 0x21000016, 0x21000022, 0x2100006C
    assert sum(fuzzer.try_layout(generator, layout_id) for layout_id in layouts * 5) > 10


def test_damaged_snapshots_are_compared_or_refused(tmp_path):
    document, generator = json.loads(SNAPSHOT.read_bytes()), random.Random(11)
    del document["elements"][4:]
    assert 20 < sum(try_snapshot(document, tmp_path / "a.json", generator) for _ in range(300)) < 280


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [("rect", ["0", 0, 8, 8], 'has "0" where a number belongs'), ("z_level", float("nan"), "NaN is not a JSON number")],
)
def test_a_snapshot_whose_numbers_are_not_numbers_is_refused(acdream, tmp_path, field, value, cause):
    document = json.loads(SNAPSHOT.read_bytes())
    document["elements"][0][field] = value
    (tmp_path / "a.json").write_text(json.dumps(document))
    outcome = acdream("diff", tmp_path / "a.json", SNAPSHOT)
    assert outcome.status == 2
    assert cause in outcome.err


def test_few_elements_that_inherit_many_values_are_refused(tmp_path):
    base = element(1, base_state=StateDesc(media=[ImageMedia(0)] * 2_000))
    heirs = element(2, 3, *(element(number, 0, base=(LAYOUT, 1)) for number in range(10, 610)))
    with dats_with(tmp_path, {LAYOUT: [base, heirs]}) as dats, pytest.raises(LayoutError, match="1,000,000 states"):
        Layouts(dats).resolve(LAYOUT)


def test_more_overdraw_than_the_limit_is_refused_before_painting(tmp_path):
    whole = 0, 0, 8192, 8192
    window = element(1, 3, *(element(number, rect=whole) for number in range(2, 10)), rect=whole)
    with dats_with(tmp_path, {LAYOUT: [window]}) as dats, pytest.raises(PaintError, match="500,000,000 pixels"):
        render_element(WidgetFactory(layouts := Layouts(dats)), layouts.element(LAYOUT))


@pytest.mark.parametrize("command", ["dump-layout --explain --json", "render --boxes", "inspect", "render-golden"])
def test_the_deepest_layout_with_runaway_proportional_edges(acdream, tmp_path, monkeypatch, command):
    nest = element(9, rect=(0, 0, 1, 1))
    for _ in range(MAX_DEPTH - 2):
        nest = element(9, 3, nest, rect=(0, 0, 2**30, 1), edges=(4, 4, 4, 4))
    tops = element(1, 3, nest, rect=(0, 0, 1, 1)), element(2, 0, base=(LAYOUT, 1), rect=(0, 0, 99, 99))
    dats_with(tmp_path, {LAYOUT: tops}).close()
    monkeypatch.chdir(tmp_path)
    assert acdream(*command.split(), hex(LAYOUT), "--dats", ".").status == 0


def test_a_state_filed_under_0_does_not_shadow_the_base_state(acdream, tmp_path):
    states = {"base_state": StateDesc(media=[ImageMedia(5)]), "states": {0: StateDesc(media=[ImageMedia(6)] * 2)}}
    dats_with(tmp_path, {LAYOUT: [element(1, **states)]}).close()
    (top,) = json.loads(acdream("dump-layout", hex(LAYOUT), "--explain", "--json", "--dats", tmp_path).out)["elements"]
    assert top["sprites"] == {"0x00000000": ["0x00000005"]}
