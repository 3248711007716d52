"""Image ids of the sample's icons, by name. Cheap to import: nothing is drawn here."""

# fmt: off
_RETAIL_ITEMS = {
    "helm": 0x06000FCF, "cap": 0x06001357, "shirt": 0x06000FF0, "trousers": 0x06000FEA, "boots": 0x06000FAE,
    "coat": 0x06000FDD, "gauntlets": 0x06000FCB, "sword": 0x06001657, "dagger": 0x060010CE, "axe": 0x06001639,
    "torch": 0x06001072, "bow": 0x0600158F, "arrows": 0x060010E6, "shield": 0x060012F7, "wand": 0x06001578,
    "ring": 0x060014F6, "bracelet": 0x060014CE, "necklace": 0x060014BA, "pack": 0x06001BAF, "coins": 0x0600229F,
    "scarab": 0x060013E7, "taper": 0x0600262A, "bread": 0x0600103F, "apple": 0x06001049, "potion_red": 0x060032D6,
    "gem": 0x06002CB9, "key": 0x0600105E, "book": 0x060012D5, "door": 0x06001317, "chest": 0x06001022,
    "sign": 0x060012D3, "lifestone": 0x06001355, "portal": 0x0600106B, "skull": 0x06001070, "monster": 0x06001035,
    "flame": 0x06001066, "person": 0x06001036,
}
# An id follows from a name's place in these lists, so new names go at the end.
_OTHER_ITEMS = (
    "breastplate", "girth", "pauldrons", "bracers", "tassets", "greaves", "robe", "cloak", "trinket", "sigil_blue",
    "sigil_yellow", "sigil_red", "greatsword", "mace", "spear", "staff", "orb", "pouch", "potion_yellow",
    "potion_blue", "scroll", "letter", "herb", "hide", "kit",
)
SYMBOLS = ("heart", "bolt", "flame", "snowflake", "drop", "star", "eye", "hand", "people", "compass", "gear", "leaf")
# Retail icons that reuse another's drawing.
ALIASES = {
    0x060026BA: "mace", 0x060026C3: "pouch", 0x060020BF: "scroll", 0x060020C0: "trinket", 0x0600218C: "lifestone",
    0x0600218D: "chest", 0x06002181: "door", 0x06002816: "shield", 0x06001039: "monster",
}
# fmt: on
ITEMS = _RETAIL_ITEMS | {name: 0x06F0A000 + place for place, name in enumerate(_OTHER_ITEMS)}
MARKS = {"underlay": 0x06F0A800, "overlay": 0x06F0A801}
TINTS = ("red", "orange", "yellow", "green", "teal", "blue", "purple", "grey")
#: The colours of clothes, by retail's palette template.
DYES = {2: 0x4672B4, 4: 0x8A6038, 8: 0x55904E, 9: 0x8E8C88, 14: 0xB84436}
DYED_ITEMS = ("shirt", "trousers", "boots", "cap")

_DYED_START = 0x06F0A400
_EMBLEM_NAMES = (*SYMBOLS, *ITEMS)
_EMBLEMS_START = 0x06F0B000


def item_icon(name: str) -> int:
    """An object on a clear background, with the white rim that an item's effects recolour."""
    return ITEMS[name]


def dyed_icon(name: str, template: int) -> int:
    """A garment in one of `DYES`, as its ClothingTable names it."""
    return _DYED_START + DYED_ITEMS.index(name) * 0x20 + template


def mark_icon(name: str) -> int:
    """A picture for an item's icon underlay or overlay."""
    return MARKS[name]


def emblem_icon(name: str, tint: str) -> int:
    """A symbol or an item on a tinted tile, for a spell, a skill or an attribute."""
    return _EMBLEMS_START + _EMBLEM_NAMES.index(name) * len(TINTS) + TINTS.index(tint)


def emblem_named(image_id: int) -> tuple[str, str] | None:
    """The name and tint that `emblem_icon` gives this id for."""
    row, column = divmod(image_id - _EMBLEMS_START, len(TINTS))
    return (_EMBLEM_NAMES[row], TINTS[column]) if 0 <= row < len(_EMBLEM_NAMES) else None
