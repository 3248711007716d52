"""A few of the materials that loot is made of, under their retail numbers."""

from importer.records.mappers import DualDidMapper

_NAMES = {4: "Linen", 6: "Silk", 16: "Black_Opal", 38: "Ruby", 52: "Leather", 60: "Gold", 61: "Iron", 64: "Steel"}


def material_names() -> DualDidMapper:
    return DualDidMapper(0x27000000, {}, _NAMES)
