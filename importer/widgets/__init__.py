"""Layouts as live widgets, and the one painter that draws them: `paint(WidgetFactory(layouts).build(0x21000024))`."""

from importer.widgets.factory import WidgetFactory
from importer.widgets.painter import paint, pose
from importer.widgets.widget import Widget

__all__ = ["Widget", "WidgetFactory", "paint", "pose"]
