"""UI layouts with retail's inheritance applied: `Layouts(dats).resolve(0x21000024)`."""

from importer.layout.element import Element, ElementLayer
from importer.layout.resolver import Layout, Layouts

__all__ = ["Element", "ElementLayer", "Layout", "Layouts"]
