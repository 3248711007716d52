"""The cottage for sale, the chess board, the barber and the salvaging kit. As in `catalog`, the ids are retail's.

Retail's town has no house here, so on retail dats the cottage's furnishings stand outdoors and there is no barrier.
"""

from dataclasses import replace

from client.sandbox.world import catalog
from client.sandbox.world.weenies import Spawn, SpawnPoint, Stack, Weenie

_IRON, _GOLD, _STEEL = 61, 60, 64

# fmt: off
UST = Weenie("Ust", 20646, 0x02000D5C, 0x060026BA, 0x20000000, usable=0x8, value=10, burden=10, hook_type=2,
             description="Use it to break loot down into its material.")
_BAG = Weenie("Salvage", 0, 0x02000181, 0x060026C3, 0x40000000, burden=100, hook_type=9, max_structure=100)
SALVAGE_BAGS = {material: replace(_BAG, weenie_class=weenie_class, material=material)
                for material, weenie_class in ((_IRON, 20986), (_GOLD, 20984), (_STEEL, 20993))}
LOOT = (replace(catalog.KNIFE, name="Knife", material=_IRON, workmanship=3.0),
        replace(catalog.SWORD, name="Broad Sword", material=_IRON, workmanship=6.0),
        replace(catalog.GAUNTLETS, name="Gauntlets", material=_STEEL, workmanship=4.0),
        replace(catalog.BRACELET, name="Bracelet", material=_GOLD, workmanship=8.0))
TINKERS_CHEST = Spawn(0x7A9B4F10, replace(catalog.CHEST, name="Tinker's Chest"),
                      SpawnPoint(0xA9B40019, 79.0, 1.5, 94.005), contents=tuple(map(Stack, (UST, *LOOT))))

DEED = Weenie("Deed", 9549, 0x02000B8B, 0x060020BF, 0x80, scale=2.0, burden=5)
PRICE = Stack(catalog.PYREAL, 300), Stack(catalog.NECKLACE)
RENT = Stack(catalog.PYREAL, 50), Stack(catalog.BREAD, 2)
HOUSE = Spawn(0x7A9B4F00, Weenie("Cottage", 9693, 0x02000A42, 0x06002181, 0x80, "house", object_flags=0x94,
                                 physics_state=0x34, scale=0.1), SpawnPoint(0xA9B40011, 66.0, 6.2, 94.005, 312.0))
SLUMLORD = Spawn(0x7A9B4F01, Weenie("Cottage", 12461, 0x02000AAF, 0x0600218C, 0, "slumlord", object_flags=0x14,
                                    motion_table=0x090000B8, scale=1.2, usable=0x20, use_radius=3.0),
                 SpawnPoint(0xA9B40019, 73.4, 3.0, 94.005))
BOOT_SPOT = SpawnPoint(0xA9B40019, 75.5, 5.0, 94.005, 280.0)
STORAGE = Spawn(0x7A9B4F02, replace(catalog.CHEST, name="Storage", weenie_class=9687, setup=0x02000A97,
                                    icon=0x0600218D, role="storage", item_slots=26, pack_slots=1),
                SpawnPoint(0xA9B40011, 62.4, 13.7, 94.005, 222.0))
_HOOK = Weenie("Floor Hook", 11697, 0x02000A8D, 0x060020C0, 0x200, "hook", object_flags=0x15, physics_state=0x14,
               scale=0.5, usable=0x30, use_radius=10.0, item_slots=1, hook_type=1, hook_item_types=0xFFFFFFFF)
FLOOR_HOOK = Spawn(0x7A9B4F03, _HOOK, SpawnPoint(0xA9B40011, 60.2, 13.4, 94.005))
YARD_HOOK = Spawn(0x7A9B4F04, replace(_HOOK, name="Yard Hook", weenie_class=12679, hook_type=8),
                  SpawnPoint(0xA9B40011, 69.0, 8.0, 94.005))

CHESS_BOARD = Spawn(0x7A9B4F20, Weenie("Chess Board", 14341, 0x02000E15, 0x06002816, 0x80000000, "chess_board",
                                       object_flags=0x14, usable=0x20, use_radius=6.5),
                    SpawnPoint(0xA9B40021, 105.2, 5.5, 94.005))
_DRUDGE = replace(catalog.DRUDGE, role="chess_piece", object_flags=0x4, physics_state=0x40C, description="")
_MOSSWART = replace(_DRUDGE, setup=0x02000B4F, motion_table=0x09000009, icon=0x06001039)
_RANKS = {"p": ("Pawn", 0.5), "r": ("Rook", 0.6), "n": ("Knight", 0.65), "b": ("Bishop", 0.7), "q": ("Queen", 0.75),
          "k": ("King", 0.8)}
CHESS_PIECES = {
    case(letter): replace(body, name=f"{people} {rank}", weenie_class=first_class + index, scale=scale)
    for case, body, people, first_class in ((str.upper, _DRUDGE, "Drudge", 14342),
                                            (str.lower, _MOSSWART, "Mosswart", 14404))
    for index, (letter, (rank, scale)) in enumerate(_RANKS.items())
}
CHESS_PIECES["p"] = replace(CHESS_PIECES["p"], setup=0x0200003A)

BARBER = Spawn(0x7A9B4F30, replace(catalog.INNKEEPER.weenie, name="Tilda the Barber", weenie_class=5033,
                                   role="barber", face=catalog.YOUNG_WOMAN),
               SpawnPoint(0xA9B40019, 94.5, 2.5, 94.005, 300.0), wears=(*catalog.STARTING_WORN, catalog.APRON),
               words=("Hold still. Noses cost no extra.",))
# fmt: on

PLACEMENTS = TINKERS_CHEST, HOUSE, SLUMLORD, STORAGE, FLOOR_HOOK, YARD_HOOK, CHESS_BOARD, BARBER
