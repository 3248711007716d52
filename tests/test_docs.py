"""The manual says what the program does. To rewrite the command reference, run with ACDREAM_UPDATE_GOLDENS=1."""

import os
import pkgutil
import re
import runpy
from pathlib import Path

import pytest

from acdream_cli.main import COMMANDS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
ALL_PAGES = [*PAGES, ROOT / "CHANGELOG.md", *sorted(ROOT.glob("fixtures/*/README.md"))]
each_page = pytest.mark.parametrize("page", ALL_PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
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


def _prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def _anchors(page):
    """The anchors that GitHub gives a page's headings."""
    headings = re.findall(r"^#+ (.*)", _prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_to_a_file_and_a_heading(page):
    def is_sound(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in _anchors(target))

    assert [link for link in re.findall(r"\]\((?!https?:)([^)]+)\)", _prose(page)) if not is_sound(link)] == []


@each_page
def test_the_paths_that_it_names_exist(page):
    paths = re.findall(r"`((?:acdream_\w+|benchmarks|client|docs|fixtures|importer|tests|\.ci)/[\w./]*)`", _prose(page))
    assert [path for path in paths if not (ROOT / path).exists()] == []


@each_page
def test_the_modules_and_names_that_it_gives_exist(page):
    text = page.read_text("utf-8")
    for name in re.findall(r"\b(?:client|importer)(?:\.\w+)+", text):
        pkgutil.resolve_name(name)
    for module, names in re.findall(r"from ((?:client|importer)[\w.]*) import (\w+(?:, \w+)*)", text):
        for name in names.split(", "):
            pkgutil.resolve_name(f"{module}.{name}")


def test_the_benchmarks_that_the_manual_names_exist():
    names = {name for page in PAGES for name in re.findall(r"\bbenchmarks\.(\w+)", page.read_text("utf-8"))}
    assert names and names <= {path.stem for path in (ROOT / "benchmarks").glob("*.py")}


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


@pytest.mark.parametrize("name", ["codec", "dats", "messages", "widgets"])
def test_a_library_pages_first_example_runs(name, tmp_path, monkeypatch):
    source = re.search(r"```python\n(.*?)```", (ROOT / f"docs/{name}.md").read_text("utf-8"), re.DOTALL)[1]
    script = tmp_path / "example.py"
    script.write_text(source.replace('"importer/sample/dats"', repr(str(ROOT / "importer/sample/dats"))), "utf-8")
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(script))
