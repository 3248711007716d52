"""What the sandbox gives and places, named by retail ids so that it draws on any dat set.

Ids and masks are retail's; names, words and most numbers are our own. Places are those of retail's own objects, or
on the level ground among them, and the sample town is built around the same spots.
"""

from dataclasses import replace

from client.sandbox.world.weenies import Outfit, SandboxSpell, Spawn, SpawnPoint, Stack, Weenie

MALE, FEMALE = 0x02000001, 0x0200004E
HUMAN_PALETTE = 0x0400007E


_SHIRT_MALE = Outfit(
    ((9, 0x01000054), (0, 0x0100120B), (10, 0x01001222), (13, 0x01001220), (11, 0x010011FE), (14, 0x010011FD)),
    (
        (9, 0x050003D5, 0x0500025F),
        (9, 0x050003D4, 0x0500025E),
        (0, 0x05000BB0, 0x0500025D),
        (0, 0x05000CBE, 0x05000CEA),
        (10, 0x050002CC, 0x050002BE),
        (13, 0x050002CC, 0x050002BE),
        (11, 0x050002C4, 0x0500140D),
        (14, 0x050002C4, 0x0500140D),
    ),
    ((0x040005C0, 40, 24), (0x04000450, 92, 4)),
)
_SHIRT_FEMALE = Outfit(
    ((9, 0x010004B9), (0, 0x01001233), (10, 0x01001250), (13, 0x01001251)),
    (
        (9, 0x050003DE, 0x050002BD),
        (9, 0x050003D6, 0x0500025E),
        (0, 0x05000BB0, 0x0500025D),
        (0, 0x05000CBE, 0x05000CEA),
        (10, 0x050002CC, 0x050002BE),
        (13, 0x050002CC, 0x050002BE),
    ),
    ((0x040005C0, 40, 24), (0x0400044C, 92, 4)),
)
_TROUSERS_MALE = Outfit(
    ((1, 0x0100120C), (5, 0x010011FB), (2, 0x01001224), (6, 0x01001221)),
    (
        (1, 0x050003D8, 0x050000A1),
        (5, 0x050003D8, 0x050000A1),
        (2, 0x050003DA, 0x050003CF),
        (6, 0x050003DA, 0x050003CF),
    ),
    ((0x040005D7, 64, 8), (0x04000472, 72, 8)),
)
_TROUSERS_FEMALE = Outfit(
    ((1, 0x010004BE), (5, 0x010004C6), (2, 0x0100125C), (6, 0x0100125D)),
    (
        (1, 0x050003D8, 0x050000A1),
        (5, 0x050003D8, 0x050000A1),
        (2, 0x050003DA, 0x050003CF),
        (6, 0x050003DA, 0x050003CF),
    ),
    ((0x040005D7, 64, 8), (0x04000472, 72, 8)),
)
_BOOTS_MALE = Outfit(
    ((2, 0x0100122A), (6, 0x01001228), (3, 0x01001211), (7, 0x01001210), (4, 0x0100120E), (8, 0x0100120F)),
    (
        (2, 0x050003DA, 0x050003CB),
        (6, 0x050003DA, 0x050003CB),
        (3, 0x05000CC0, 0x050003CE),
        (7, 0x05000CC0, 0x050003CE),
        (4, 0x050003DC, 0x050003CE),
        (8, 0x050003DC, 0x050003CE),
    ),
    ((0x040005DD, 160, 8),),
)
_BOOTS_FEMALE = Outfit(
    ((2, 0x01001254), (6, 0x01001255), (3, 0x01001211), (7, 0x01001210), (4, 0x0100187D), (8, 0x0100187F)),
    (
        (2, 0x050003DA, 0x050003CB),
        (6, 0x050003DA, 0x050003CB),
        (3, 0x05000CC0, 0x050003CE),
        (7, 0x05000CC0, 0x050003CE),
        (4, 0x050003DC, 0x050003CE),
        (8, 0x050003DC, 0x050003CE),
    ),
    ((0x040005DD, 160, 8),),
)
_APRON_MALE = Outfit(
    ((9, 0x01000054), (0, 0x0100120B)),
    (
        (9, 0x050003D5, 0x05000F59),
        (9, 0x050003D4, 0x05000F5A),
        (0, 0x05000BB0, 0x05000F5C),
        (0, 0x05000CBE, 0x05000F5B),
    ),
    ((0x040005D4, 216, 24),),
)
_APRON_FEMALE = Outfit(
    ((9, 0x010004B9), (0, 0x01001233)),
    (
        (9, 0x050003DE, 0x05000F59),
        (9, 0x050003D6, 0x05000F5A),
        (0, 0x05000BB0, 0x05000F5C),
        (0, 0x05000CBE, 0x05000F5B),
    ),
    ((0x040005B8, 216, 24),),
)
_HELM = Outfit(((16, 0x010041D0),), (), ((0x04001E40, 240, 10), (0x04001E20, 250, 6)))
_CAP = Outfit(((16, 0x01001A52),), (), ((0x040005D4, 240, 10), (0x040005CE, 250, 6)))
_COAT = Outfit(
    ((9, 0x01002A6F), (0, 0x01002A6E), (10, 0x01002A7A), (13, 0x01002A83), (11, 0x01002A74), (14, 0x01002A7C)),
    (),
    ((0x040013C2, 174, 66), (0x040013C2, 80, 12), (0x040013C2, 116, 12), (0x040013C2, 96, 12)),
)
_GAUNTLETS = Outfit(((12, 0x01002A7E), (15, 0x01002A7F)), (), ((0x040013C2, 168, 6),))

YOUNG_MAN = Outfit(
    ((16, 0x01004803),),
    ((16, 0x0500024C, 0x05001136), (16, 0x050002F5, 0x0500115F), (16, 0x0500025C, 0x050011C5)),
    ((0x04001FC0, 24, 8), (0x040004A6, 0, 24), (0x040002BD, 32, 8)),
)
OLD_MAN = Outfit(
    ((16, 0x01004802),),
    ((16, 0x0500024C, 0x05001110), (16, 0x050002F5, 0x05001173), (16, 0x0500025C, 0x050011E8)),
    ((0x04002018, 24, 8), (0x0400049D, 0, 24), (0x040004AF, 32, 8)),
)
DARK_MAN = Outfit(
    ((16, 0x01004806),),
    ((16, 0x0500024C, 0x05001113), (16, 0x050002F5, 0x05001155), (16, 0x0500025C, 0x050011E6)),
    ((0x04001FBE, 24, 8), (0x040004A0, 0, 24), (0x040004AE, 32, 8)),
)
YOUNG_WOMAN = Outfit(
    ((16, 0x01004817),),
    ((16, 0x0500024C, 0x05001057), (16, 0x050002F5, 0x05001077), (16, 0x0500025C, 0x05001098)),
    ((0x04001FDF, 24, 8), (0x040004A8, 0, 24), (0x040004AF, 32, 8)),
)
OLD_WOMAN = Outfit(
    ((16, 0x0100481B),),
    ((16, 0x0500024C, 0x05001057), (16, 0x050002F5, 0x05001080), (16, 0x0500025C, 0x0500108E)),
    ((0x04002012, 24, 8), (0x040004A8, 0, 24), (0x040002BD, 32, 8)),
)
DARK_WOMAN = Outfit(
    ((16, 0x010047F9),),
    ((16, 0x0500024C, 0x05001057), (16, 0x050002F5, 0x05001072), (16, 0x0500025C, 0x050010AF)),
    ((0x04001FE0, 24, 8), (0x040004A4, 0, 24), (0x040004AF, 32, 8)),
)

# fmt: off
HELM = Weenie("Iron Helm", 75, 0x020000DA, 0x06000FCF, 0x2, value=650, burden=530, armor_level=100, hook_type=0x3,
             valid_locations=0x1, coverage=0x4000, worn={MALE: _HELM, FEMALE: _HELM},
             description="Dented on the left, which is better than the alternative.")
CAP = Weenie("Felt Cap", 118, 0x020000D3, 0x06001357, 0x4, value=5, burden=23, armor_level=10,
            valid_locations=0x1, coverage=0x4000, worn={MALE: _CAP, FEMALE: _CAP})
SHIRT = Weenie("Linen Shirt", 130, 0x020000D4, 0x06000FF0, 0x4, value=15, burden=75,
              valid_locations=0x1E, coverage=0x68, worn={MALE: _SHIRT_MALE, FEMALE: _SHIRT_FEMALE})
TROUSERS = Weenie("Wool Trousers", 127, 0x020000DD, 0x06000FEA, 0x4, value=30, burden=135,
                 valid_locations=0xC4, coverage=0x6,
                 worn={MALE: _TROUSERS_MALE, FEMALE: _TROUSERS_FEMALE})
BOOTS = Weenie("Walking Boots", 115, 0x020000D0, 0x06000FAE, 0x2, value=70, burden=420,
              armor_level=20, valid_locations=0x180, coverage=0x10000,
              worn={MALE: _BOOTS_MALE, FEMALE: _BOOTS_FEMALE})
COAT = Weenie("Watchman's Coat", 72, 0x020000D4, 0x06000FDD, 0x2, value=2900, burden=1600,
             armor_level=110, valid_locations=0x1E00, coverage=0x3C00,
             worn={MALE: _COAT, FEMALE: _COAT}, description="It covers chest, belly and both arms.")
GAUNTLETS = Weenie("Mail Gauntlets", 55, 0x020000D8, 0x06000FCB, 0x2, value=200, burden=450,
                  armor_level=50, valid_locations=0x20, coverage=0x8000,
                  worn={MALE: _GAUNTLETS, FEMALE: _GAUNTLETS})
APRON = Weenie("Apron", 10696, 0x020001A6, 0x06000FF0, 0x4, value=10, burden=10,
              valid_locations=0x200, coverage=0x400,
              worn={MALE: _APRON_MALE, FEMALE: _APRON_FEMALE})
SWORD = Weenie("Plain Sword", 350, 0x02000146, 0x06001657, 0x1, value=340, burden=550, scale=1.1, hook_type=0x2,
              valid_locations=0x100000, combat_use=1, damage=10,
              description="Honest steel with no story attached, so far.")
KNIFE = Weenie("Bread Knife", 329, 0x02000139, 0x060010CE, 0x1, value=30, burden=38, scale=1.25,
              valid_locations=0x100000, combat_use=1, damage=3)
HEROS_AXE = Weenie("Hero's Axe", 301, 0x02000125, 0x06001639, 0x1, value=3600, burden=800,
                  valid_locations=0x100000, combat_use=1, damage=40, required_level=150,
                  description="It will not be swung by just anybody.")
TORCH = Weenie("Torch", 293, 0x020005AF, 0x06001072, 0x80, value=10, burden=10, scale=1.25, hook_type=0xB,
              physics_state=0xC14, valid_locations=0x100000, combat_use=1, damage=2)
BOW = Weenie("Yew Bow", 306, 0x02000128, 0x0600158F, 0x100, value=350, burden=480,
            valid_locations=0x400000, combat_use=2, ammo_type=1)
ARROW = Weenie("Arrow", 300, 0x02000124, 0x060010E6, 0x100, object_flags=0x10, value=1, burden=5,
              physics_state=0x20414, max_stack=250, valid_locations=0x800000, combat_use=3,
              ammo_type=1, damage=9)
SHIELD = Weenie("Painted Shield", 91, 0x02000164, 0x060012F7, 0x2, value=120, burden=690,
               scale=0.75, valid_locations=0x200000, combat_use=4, armor_level=20)
WAND = Weenie("Hazel Wand", 2472, 0x0200017C, 0x06001578, 0x8000, value=200, burden=50,
             valid_locations=0x1000000, target_type=0x10, mana=(240, 400))
RING = Weenie("Gold Ring", 297, 0x02000103, 0x060014F6, 0x8, value=50, burden=15, scale=0.5,
             valid_locations=0xC0000)
BRACELET = Weenie("Copper Bracelet", 295, 0x020000FB, 0x060014CE, 0x8, value=50, burden=60,
                 scale=0.67, valid_locations=0x30000)
NECKLACE = Weenie("Amber Necklace", 294, 0x020000F8, 0x060014BA, 0x8, value=50, burden=100,
                 scale=0.8, valid_locations=0x8000)
PACK = Weenie("Canvas Pack", 136, 0x02000151, 0x06001BAF, 0x200, "pack", object_flags=0x13,
             usable=0x38, use_radius=0.5, value=65, burden=15, scale=1.75, item_slots=24)
PYREAL = Weenie("Pyreal", 273, 0x02000B77, 0x0600229F, 0x40, object_flags=0x10, value=1,
               max_stack=25000)
SCARAB = Weenie("Lead Scarab", 691, 0x0200030B, 0x060013E7, 0x1000, object_flags=0x10, value=10,
               burden=4, max_stack=100)
TAPER = Weenie("Prismatic Taper", 20631, 0x020003F5, 0x0600262A, 0x1000, object_flags=0x10,
              value=22, burden=6, max_stack=1000)
BREAD = Weenie("Bread", 259, 0x02000176, 0x0600103F, 0x20, "food", object_flags=0x8010, usable=0x8,
              value=5, burden=35, max_stack=100, restores=("stamina", 6), plural="Loaves of Bread")
APPLE = Weenie("Apple", 258, 0x020000EB, 0x06001049, 0x20, "food", object_flags=0x8010, usable=0x8,
              value=7, burden=50, max_stack=100, restores=("stamina", 4))
POTION = Weenie("Healing Draught", 377, 0x020000AB, 0x060032D6, 0x80, "food", object_flags=0x8010,
               usable=0x8, value=170, burden=15, max_stack=100, restores=("health", 25))
GEM = Weenie("Blue Stone", 2415, 0x02000179, 0x06002CB9, 0x800, value=250, burden=5)
KEY = Weenie("Rusty Key", 291, 0x02000160, 0x0600105E, 0x4000, "key", usable=0x200008,
            target_type=0x280, value=100, burden=50, description="It smells of wet stone.")
BOOK = Weenie("A Visitor's Guide", 364, 0x02000153, 0x060012D5, 0x2000, "book", object_flags=0x110,
             usable=0x28, use_radius=1.0, value=45, burden=160)

DOOR = Weenie("Door", 412, 0x020019FF, 0x06001317, 0x80, "door", object_flags=0x1014,
             physics_state=0x10008, motion_table=0x09000202, sound_table=0x20000023, usable=0x20,
             use_radius=2.0)
CHEST = Weenie("Chest", 143, 0x0200007C, 0x06001022, 0x200, "chest", object_flags=0x15,
              physics_state=0x418, motion_table=0x09000004, sound_table=0x20000021, usable=0x30,
              use_radius=1.0, value=200, burden=6000, item_slots=120, pack_slots=10)
SIGN = Weenie("The Dozing Heron", 708, 0x0200048A, 0x060012D3, 0x80, "sign", object_flags=0x14,
             physics_state=0x10418, description="Beds, broth and a good fire. Mind the stairs.")
LIFESTONE = Weenie("Life Stone", 509, 0x020002EE, 0x06001355, 0x10000000, "lifestone",
                  object_flags=0x4014, physics_state=0x410, motion_table=0x09000026, usable=0x20,
                  use_radius=2.0, description="Touch it, and it will remember you.")
PORTAL = Weenie("The Old Vaults", 2068, 0x020001B3, 0x0600106B, 0x10000, "portal",
               object_flags=0x40014, physics_state=0xC0C, motion_table=0x09000003, usable=0x20,
               use_radius=-0.1)
# A corpse takes the setup, motion table and look of whatever died.
CORPSE = Weenie("Corpse", 21, MALE, 0x06001070, 0x200, "corpse", object_flags=0x2015,
               motion_table=0x09000001, usable=0x30, use_radius=2.0, burden=6000, item_slots=120,
               pack_slots=10)
DRUDGE = Weenie("Drudge Turnip-Thief", 7, 0x020007DD, 0x06001035, 0x10, "monster",
               object_flags=0x14, physics_state=0x408, motion_table=0x09000008,
               sound_table=0x20000007, effect_table=0x3400001A, scale=0.95, level=4, health=20,
               damage=3, description="All ears and elbows.")
FLAME_BOLT = Weenie("Flame Bolt", 1499, 0x0200040D, 0x06001066, 0x0, "projectile", "warden",
                   object_flags=0x94, physics_state=0x28B48, sound_table=0x20000037,
                   effect_table=0x34000005)
MAN = Weenie("Wanderer", 1, MALE, 0x06001036, 0x10, "player", object_flags=0x1C,
            physics_state=0x400408, motion_table=0x09000001, sound_table=0x20000001,
            effect_table=0x34000004, use_radius=0.5, item_slots=102, pack_slots=7, level=5,
            health=50, face=YOUNG_MAN)
WOMAN = replace(MAN, setup=FEMALE, sound_table=0x20000002, face=YOUNG_WOMAN)
_TOWNSMAN = replace(MAN, weenie_class=5035, role="person", object_flags=0x4,
                    physics_state=0x600418, usable=0x20, use_radius=3.0, item_slots=0, pack_slots=0)
_TOWNSWOMAN = replace(_TOWNSMAN, weenie_class=5033, setup=FEMALE, sound_table=0x20000002)

STARTING_WORN = (SHIRT, TROUSERS, BOOTS)
# Other dyes, for townswomen. Nobody sees the icons of what they wear.
_GREEN_AND_RED = (
    replace(SHIRT, worn={FEMALE: replace(_SHIRT_FEMALE, palettes=((0x040005E1, 40, 24), (0x0400044C, 92, 4)))}),
    replace(TROUSERS, worn={FEMALE: replace(_TROUSERS_FEMALE, palettes=((0x040005BE, 64, 8), (0x04000473, 72, 8)))}),
    BOOTS,
)
STARTING_PACK = (
    Stack(HELM), Stack(COAT), Stack(SWORD), Stack(SHIELD), Stack(BOW), Stack(ARROW, 40),
    Stack(WAND), Stack(RING), Stack(BRACELET), Stack(NECKLACE), Stack(HEROS_AXE),
    Stack(PYREAL, 500), Stack(BREAD, 3), Stack(KEY), Stack(PACK),
)
STARTING_SIDE_PACK = (Stack(SCARAB, 10), Stack(TAPER, 50), Stack(POTION, 2))

SPELLS = (
    SandboxSpell(6, "Heal Self I", "heal", 15, 20, 0x4000002D, 0x1F),
    SandboxSpell(2, "Strength Self I", "buff", 15, 10, 0x4000002C, 0x06, stat_type=0x9001, stat_key=1),
    SandboxSpell(27, "Flame Bolt I", "bolt", 5, 15, 0x4000002B, 0x05, FLAME_BOLT),
)

ARRIVAL = SpawnPoint(0xA9B40019, 84.0, 7.1, 94.005, 20.0)
DUNGEON_ARRIVAL = SpawnPoint(0x019E0114, 10.0, -40.0, 0.005)

INN_DOOR = Spawn(0x7A9B401A, DOOR, SpawnPoint(0xA9B40022, 97.49, 36.0, 94.0, 90.0))
OPEN_DOOR = Spawn(0x7A9B401F, DOOR, SpawnPoint(0xA9B4001A, 81.6744, 33.6286, 94.0, 315.0),
                      is_open=True)
INNKEEPER = Spawn(
    0x7A9B4022, replace(_TOWNSWOMAN, name="Maud the Innkeeper", weenie_class=710, face=OLD_WOMAN),
    SpawnPoint(0xA9B40155, 108.766, 34.9263, 94.005, 290.0), wears=(*_GREEN_AND_RED, APRON),
    words=("Welcome to the Dozing Heron! Shut the door, love, you are letting the evening in.",
           "There is a drudge in the turnips again, east of the square.",
           "Beds are upstairs. Whatever you hear from the cellar is only the cider."))
VENDOR = Spawn(
    0x7A9B4024,
    replace(_TOWNSMAN, name="Osric the Pedlar", weenie_class=714, role="vendor",
            object_flags=0x204, physics_state=0x200418, face=OLD_MAN),
    SpawnPoint(0xA9B40021, 101.926, 20.4117, 94.005, 250.0), wears=(*STARTING_WORN, APRON, CAP),
    contents=tuple(Stack(weenie) for weenie in (
        BREAD, APPLE, POTION, ARROW, KNIFE, TORCH, CAP, GAUNTLETS, SCARAB, TAPER, PACK)),
    words=("Everything must go, and most of it has been.", "A pleasure, as nearly always."))
MONSTER = Spawn(0x80000101, DRUDGE, SpawnPoint(0xA9B40029, 122.227, 11.9506, 94.005, 270.0),
                    contents=(Stack(PYREAL, 35), Stack(GEM), Stack(APPLE, 2)))
SECOND_PLAYER = Spawn(
    0x50000F01, replace(WOMAN, name="Wren"), SpawnPoint(0xA9B40019, 93.5, 14.0, 94.005, 245.0),
    wears=(*_GREEN_AND_RED, BOW), contents=(Stack(APPLE, 3),),
    words=("Hello! New here too?", "I hear the vaults under the portal are worth a look."))

WARDEN = Spawn(0x7A9B4F40, replace(_TOWNSWOMAN, name="Warden Isaude", role="warden", face=DARK_WOMAN),
               SpawnPoint(0xA9B4001A, 80.5, 26.0, 94.005, 170.0), wears=(*STARTING_WORN, COAT))

PLACEMENTS = (
    INN_DOOR, OPEN_DOOR, INNKEEPER, VENDOR, MONSTER, SECOND_PLAYER, WARDEN,
    Spawn(0x7A9B401B, DOOR, SpawnPoint(0xA9B40022, 118.51, 36.0, 94.0, 270.0)),
    Spawn(0x7A9B4015, DOOR, SpawnPoint(0xA9B40029, 132.56, 17.115, 94.0, 180.0)),
    Spawn(0x7A9B4003, DOOR, SpawnPoint(0xA9B4001E, 73.0729, 131.542, 66.0, 90.0)),
    Spawn(0x7A9B4005, DOOR, SpawnPoint(0xA9B4000F, 27.7346, 155.735, 66.0, 45.0)),
    Spawn(0x7A9B4009, DOOR, SpawnPoint(0xA9B40036, 148.525, 131.611, 66.0, 45.0)),
    Spawn(0x7A9B400C, DOOR, SpawnPoint(0xA9B40026, 104.16, 141.17, 66.0, 180.0)),
    Spawn(0x7A9B400F, DOOR, SpawnPoint(0xA9B40016, 57.3, 139.91, 66.0, 180.0)),
    Spawn(0x7A9B402D, SIGN, SpawnPoint(0xA9B40022, 96.3, 38.6, 94.0, 270.0)),
    Spawn(0x7A9B404F, LIFESTONE, SpawnPoint(0xA9B40019, 81.3304, 11.7974, 94.005, 66.0)),
    Spawn(0x7A9B4051, PORTAL, SpawnPoint(0xA9B40019, 74.5, 21.0, 94.005, 120.0),
              destination=DUNGEON_ARRIVAL),
    Spawn(0x7A9B401D, CHEST, SpawnPoint(0xA9B40021, 102.483, 16.6, 94.005, 270.0),
              contents=(Stack(PYREAL, 120), Stack(TORCH), Stack(BREAD, 2))),
    Spawn(0x7A9B4032, replace(_TOWNSWOMAN, name="Edda the Weaver", face=DARK_WOMAN),
              SpawnPoint(0xA9B40169, 107.673, 45.2, 94.005, 200.0), wears=STARTING_WORN,
              words=("I only came in to warm my hands. That was Tuesday.",)),
    Spawn(0x7A9B405C, replace(VENDOR.weenie, name="Fenn the Grocer", weenie_class=711, face=DARK_MAN),
              SpawnPoint(0xA9B4016A, 78.9714, 38.5313, 94.005, 150.0), wears=(*STARTING_WORN, APRON),
              contents=(Stack(BREAD), Stack(APPLE), Stack(POTION), Stack(KNIFE), Stack(TORCH)),
              words=("No turnips today. Ask the drudge.",)),
    Spawn(0x7A9B406B, replace(_TOWNSMAN, name="Corin of the Watch", face=DARK_MAN),
              SpawnPoint(0xA9B4001A, 89.0, 31.5, 94.005, 185.0),
              wears=(*STARTING_WORN, COAT, GAUNTLETS, HELM, SWORD, SHIELD),
              words=("The inn is the big house behind me. Double-click its door.",)),
    Spawn(0x80000110, APPLE, SpawnPoint(0xA9B40019, 87.5, 11.0, 94.005)),
    Spawn(0x80000111, PYREAL, SpawnPoint(0xA9B40019, 85.0, 16.0, 94.005), amount=25),
    Spawn(0x80000112, KNIFE, SpawnPoint(0xA9B40155, 106.6, 35.2, 94.005, 40.0)),
    Spawn(0x80000113, BOOK, SpawnPoint(0xA9B40169, 104.5, 44.5, 94.005, 15.0),
              words=("The town has an upper half, for the view, and a lower half, for the water.",
                     "Touch the blue stone before you go adventuring. You will be glad of it.",
                     "The violet light leads to the Old Vaults. Take a key.")),
    Spawn(0x7019E00B, replace(PORTAL, name="Surface", weenie_class=2069),
              SpawnPoint(0x019E0121, 23.1408, -39.6605, 0.005, 270.0), destination=ARRIVAL),
    Spawn(0x7019E022, CHEST, SpawnPoint(0x019E011E, 23.0134, -26.9728, 0.005, 240.0), key=KEY,
              contents=(Stack(GEM), Stack(PYREAL, 400), Stack(POTION, 3))),
    Spawn(0x80000102, replace(DRUDGE, name="Drudge Lurker"),
              SpawnPoint(0x019E011B, 20.2039, -22.0558, 0.005, 180.0), contents=(Stack(PYREAL, 60),)),
)
# fmt: on
