"""Follows the worked examples of docs/modding.md to the letter."""

import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from importer.dat import open_dats
from importer.records.spells import SpellTable

GUIDE = (Path(__file__).parents[2] / "docs/modding.md").read_text("utf-8")


@pytest.fixture
def follow(acdream, tmp_path, monkeypatch):
    """Runs a section's blocks, and gives all that its commands printed."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        arguments = shlex.split(line, comments=True)[1:]
        outcome = acdream(*arguments, *["--headless", "--seconds", "0.2"] * (arguments[0] == "play"))
        assert outcome.status == ("exits with 1" in line), outcome.err
        return outcome.out

    def follow_section(heading):
        printed = ""
        for language, block in re.findall(
            r"```(\w+)\n(.*?)```", GUIDE.split(f"## {heading}")[1].split("\n## ")[0], re.S
        ):
            if language == "sh":
                printed += "".join(map(run, block.splitlines()))
            elif language == "python":
                exec(block, {})
            else:
                name, *lines = block.splitlines(keepends=True)
                old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
                path = Path(name.removeprefix("---").strip())
                assert path.read_text("utf-8").count(old) == 1
                path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
        return printed

    return follow_section


def test_retexture_a_sword(follow, acdream):
    follow("Retexture a sword")
    acdream("render", "0x02000146", "--sample", "-o", "plain.png")
    acdream("render", "0x02000146", "--dats", "sword-dats", "-o", "packed.png")
    plain, modded, packed = (np.asarray(Image.open(f"{name}.png"), int) for name in ("plain", "sword", "packed"))
    red, _, blue = modded[(plain != modded).any(axis=2)].mean(axis=0)[:3]
    assert red > 2 * blue and (packed == modded).all()


def test_rearrange_the_paperdoll(follow):
    assert len(re.findall(r"Inv_HeadSlot.*84.*48", follow("Rearrange the paperdoll"))) == 2


def test_add_a_spell(follow):
    assert "Ox's Strength" in follow("Add a spell")
    with open_dats("spell-dats") as dats:
        spell = dats.load(SpellTable, SpellTable.ID).spells[7000]
        assert (spell.name, spell.components) == ("Ox's Strength", [1, 7, 26, 37, 50])
        assert dats.iteration("portal") == dats.file("portal").entry(SpellTable.ID).iteration == 2
