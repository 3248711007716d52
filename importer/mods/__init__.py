"""Mods: folders of ordinary files that are laid over the dats. docs/modding.md describes the format."""

from importer.mods.errors import ModError
from importer.mods.mod import Mod

__all__ = ["Mod", "ModError"]
