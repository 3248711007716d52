"""The dat container: finding, opening and reading a set of dats. `importer.dat.writer` writes them."""

from importer.dat.file import DatFile
from importer.dat.set import DatSet, open_dats

__all__ = ["DatFile", "DatSet", "open_dats"]
