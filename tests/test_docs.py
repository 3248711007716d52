"""The manual says what the program does. To rewrite the command reference, run with ACDREAM_UPDATE_GOLDENS=1."""

import os
import re
from pathlib import Path

import pytest

from acdream_cli.main import COMMANDS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
REFERENCE_STARTS = "<!-- The rest is the program's own help; tests/test_docs.py keeps it in step. -->\n"


def test_the_command_reference_is_the_help(acdream, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    parts = []
    for group, names in COMMANDS.items():
        parts.append(f"\n## {group}\n")
        parts += [f"\n### {name}\n\n```text\n{acdream(name, '--help').out}```\n" for name in names]
    page = ROOT / "docs/commands.md"
    expected = page.read_text("utf-8").partition(REFERENCE_STARTS)[0] + REFERENCE_STARTS + "".join(parts)
    if os.environ.get("ACDREAM_UPDATE_GOLDENS"):
        page.write_text(expected, "utf-8")
    assert _our_words(page.read_text("utf-8")) == _our_words(expected)


def _our_words(text):
    """Versions of typer name an option's type differently, which also moves the line breaks."""
    return re.findall(r"\w+", re.sub(r"<[A-Za-z\[\] ]+>|\b(FLOAT|INTEGER|TEXT|PATH|RANGE)\b", "", text))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_picture_guides_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs/pictures.md").read_text("utf-8"), re.DOTALL)[1], {})
    assert {path.stem for path in tmp_path.iterdir()} == {"waving", "cell", "region", "tile", "dungeon"}


def test_the_layout_guides_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs/layouts.md").read_text("utf-8"), re.DOTALL)[1], {})
    assert capsys.readouterr().out.startswith("Inv_HeadSlot UIElement_ItemList (84, 28, 32, 32)")
    assert (tmp_path / "paperdoll.png").exists()
