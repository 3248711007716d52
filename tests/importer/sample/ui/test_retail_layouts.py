"""Each of retail's 101 layouts is in the sample, or listed with a reason in docs/divergences.md."""

import re
from pathlib import Path

from importer.layout import Layouts

RETAIL = {0x21000000 + low for low in (*range(0x4E), 0x58, 0x59, *range(0x5B, 0x5F), 0x60, 0x63, *range(0x66, 0x6A),
                                       *range(0x6B, 0x76))}  # fmt: skip


def test_every_retail_layout_is_built_or_listed(sample):
    page = (Path(__file__).parents[4] / "docs" / "divergences.md").read_text("utf-8")
    section = page.partition("## Retail's layouts")[2].partition("\n## ")[0]
    listed = {int(found, 16) for found in re.findall(r"`(0x21[0-9A-F]{6})`", section)}
    assert len(RETAIL) == 101
    assert sorted(map(hex, listed)) == sorted(map(hex, RETAIL - set(Layouts(sample).ids())))
