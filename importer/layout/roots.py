"""Facts about retail's layouts that are in the game's code, not in its dats."""

PAPERDOLL_LAYOUT = 0x21000024

KNOWN_ROOTS = {
    0x21000004: 0x1000039A,
    0x21000005: 0x10000495,
    0x2100000F: 0x10000037,
    0x21000016: 0x10000191,
    0x21000021: 0x100001C4,
    0x21000022: 0x100001C8,
    0x21000023: 0x100001CC,
    PAPERDOLL_LAYOUT: 0x100001D4,
    0x2100006C: 0x100005F9,
    0x2100006E: 0x100005FE,
    0x2100006F: 0x10000600,
    0x21000070: 0x10000602,
    0x21000071: 0x10000610,
    0x21000074: 0x100006D3,
    0x21000075: 0x100006D4,
}
"""The top-level element that the game creates from a layout. The others are prototypes."""
