"""Checking that the dats have the elements that the controllers bind."""

from collections.abc import Iterator

from client.panels.controller import Controller
from client.panels.registry import CONTROLLERS
from importer.ids import format_id
from importer.layout import Layouts
from importer.widgets.factory import widget_class


def missing_elements(layouts: Layouts) -> list[str]:
    """One sentence for each missing or mistyped element."""
    controllers = [each for listed in CONTROLLERS for each in (listed, *listed.helpers)]
    return [problem for controller in controllers if controller.places for problem in _problems(controller, layouts)]


def _problems(controller: type[Controller], layouts: Layouts) -> Iterator[str]:
    panel = f"The {controller.name.replace('_', ' ')} panel"
    found = ((place, root) for place in controller.places if (root := place.element(layouts)))
    place, root = next(found, (controller.places[0], None))
    if root is None:
        yield f"{panel} is unavailable: the dats have no {place}"
        return
    for need in controller.needed_elements():
        scope = root if need.within is None else root.find(need.within)
        element = scope.find(need.element_id) if scope else None
        wanted = f"{panel} needs element {format_id(need.element_id)} inside {place}"
        if element is None:
            yield f"{wanted}, but it is missing"
        elif not issubclass(widget_class(element.type), need.widget_class):
            yield f"{wanted} to be a {need.widget_class.retail_class}, but it is a {element.class_name}"
