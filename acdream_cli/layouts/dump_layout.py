"""`acdream dump-layout`."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, NamedTuple

import typer

from acdream_cli.common.layout_options import LAYOUT_HELP, ElementOption, resolve_layout
from acdream_cli.common.options import DatsOption, JsonOption, ModOption, SampleOption, choose_dats
from acdream_cli.common.output import Span, print_json, print_lines, print_table, tree_glyphs
from importer.errors import AcdreamError
from importer.ids import format_id
from importer.layout import Element, Layouts
from importer.records.layout import GEOMETRY_FLAGS, LayoutDesc


def command(
    layout: Annotated[str | None, typer.Argument(metavar="[LAYOUT]", help=LAYOUT_HELP)] = None,
    element: ElementOption = None,
    depth: Annotated[int | None, typer.Option("--depth", "-d", min=0, help="Stop this many levels down.")] = None,
    properties: Annotated[bool, typer.Option("--properties", "-p", help="Show properties by name.")] = False,
    states: Annotated[bool, typer.Option("--states", "-s", help="Show every state's properties and media.")] = False,
    unmerged: Annotated[bool, typer.Option("--unmerged", "--raw", help="Show the record as it is stored.")] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Say which base supplied each value.")] = False,
    dats: DatsOption = None,
    sample: SampleOption = False,
    mods: ModOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print what a layout resolves to, or list the layouts.

    Elements come in drawing order, back to front. Rects are relative to the parent, before anchoring.

    \b
    Example:
      acdream dump-layout 0x21000024
      acdream dump-layout classic_paperdoll --element 0x100005AB --explain
    """
    with choose_dats(dats, sample, mods) as dat_set:
        layouts = Layouts(dat_set)
        if layout is None:
            if element is not None or depth is not None or properties or states or unmerged or explain:
                raise AcdreamError("Those options need a layout. With none of them, dump-layout lists the layouts")
            _list_layouts(layouts, as_json)
            return
        tree = layouts.unmerged(layouts.layout_id(layout)) if unmerged else resolve_layout(layouts, layout)
        roots = tree.elements if element is None else [match for _, match in layouts.matching(tree, element)]
        dump = _Dump(layouts, depth, properties or states or explain, states or explain, explain, unmerged)
        name = layouts.names.layout(tree.id)
        if as_json:
            head = {"layout": format_id(tree.id), "name": name, "width": tree.width, "height": tree.height}
            problems = [str(problem) for problem in tree.problems]
            print_json(head | {"elements": [dump.json(root, 0) for root in roots], "problems": problems})
        else:
            print_lines([[(format_id(tree.id), "bold"), f" {name}" if name else "", f"  {tree.width}x{tree.height}"]])
            print_lines(dump.lines(roots, "", 0))


def _list_layouts(layouts: Layouts, as_json: bool) -> None:
    listed = [(layout_id, layouts.names.layout(layout_id)) for layout_id in layouts.dats.ids(LayoutDesc)]
    if as_json:
        print_json([{"layout": format_id(layout_id), "name": name} for layout_id, name in listed])
    else:
        print_table(("layout", "name"), (((format_id(layout_id), "cyan"), name or "-") for layout_id, name in listed))


class _Dump(NamedTuple):
    layouts: Layouts
    depth: int | None
    properties: bool
    states: bool
    explain: bool
    unmerged: bool

    def json(self, element: Element, level: int) -> dict[str, Any]:
        from importer.layout import describe

        described = describe.summary(self.layouts, element)
        if self.unmerged:
            stored = element.layers[0].stored
            described["base"] = {"layout": format_id(stored.base_layout), "id": format_id(stored.base_element)}
            described["stored"] = [field for field in GEOMETRY_FLAGS if getattr(stored, field) is not None]
        if self.properties:
            described["states"] = describe.states(self.layouts, element)[: None if self.states else 1]
        if self.explain:
            described |= {"chain": describe.chain(element), "from": describe.sources(element)}
            described["reanchored"] = list(filter(element.is_reanchored, GEOMETRY_FLAGS))
        children = () if level == self.depth else element.children
        described["children"] = [self.json(child, level + 1) for child in children]
        return described

    def lines(self, elements: Sequence[Element], indent: str, level: int) -> Iterator[list[Span]]:
        branch, last_branch, trunk = tree_glyphs()
        for element in elements:
            is_last = element is elements[-1]
            line: list[Span] = [(indent + (last_branch if is_last else branch), "dim"), *self._heading(element)]
            inner = indent + ("   " if is_last else trunk)
            cut = level == self.depth
            yield [*line, (f"  (+{len(element.children)} inside)", "dim")] if cut and element.children else line
            if self.properties:
                margin = inner + (trunk if element.children and not cut else "   ")
                yield from ([(margin, "dim"), *detail] for detail in self._details(element))
            if element.children and not cut:
                yield from self.lines(element.children, inner, level + 1)

    def _heading(self, element: Element) -> list[Span]:
        names = self.layouts.names
        name, stored = names.element(element.id), element.layers[0].stored
        kind = element.class_name
        if not element.type:
            kind = f"from {format_id(stored.base_layout)}/{format_id(stored.base_element)}"
        elif kind == "UIElement":
            kind += f" (Type {format_id(element.type)})"
        rect = ("-" if value is None else value for value in stored[4:8]) if self.unmerged else element.rect
        spans: list[Span] = [
            (format_id(element.id), "cyan"),
            (f" {name}" if name else "", "bold"),
            (f"  {kind}", "green"),
            ("  {},{} {}x{}".format(*rect), "yellow"),
        ]
        for state, images in element.sprites().items():
            label = f"{names.state_label(state)}=" if state else ""
            spans.append((f"  {label}{'+'.join(map(format_id, images))}", "magenta"))
        return spans

    def _details(self, element: Element) -> Iterator[list[Span]]:
        from json import dumps

        from importer.layout import describe

        def origin(source: str | None) -> Span:
            return (f"  <- {source or 'not stored'}" if self.explain else "", "blue")

        if self.explain:
            for field, source in describe.sources(element).items():
                value = getattr(element, field)
                shown: object = format_id(value) if field in ("type", "default_state") else value
                cause = ", which is resized; this element follows by its edge modes" * element.is_reanchored(field)
                yield [f"{field} = {shown}", origin(source), (cause, "blue")]
        for number, state in enumerate(describe.states(self.layouts, element)[: None if self.states else 1]):
            if number:
                yield [(f"state {state['name']}", "bold"), " (passed to children)" if state["pass_to_children"] else ""]
            margin = "  " if number else ""
            for item in state["properties"]:
                value = dumps(item["value"], ensure_ascii=False)
                shown = value if item["kind"] in ("string_info", "array", "struct") else value.strip('"')
                yield [f"{margin}{item['name'] or item['id']} = {shown}", origin(item["from"])]
            for media in state["media"] if self.states else ():
                kind, source = media.pop("kind"), media.pop("from")
                fields = " ".join(f"{key}={value}" for key, value in media.items())
                yield [(f"{margin}{kind} media: {fields}", "magenta"), origin(source)]
