"""Retail's numbers for the stances, gestures, sounds and effects that the sandbox asks a client to play."""

from enum import IntEnum


class Stance(IntEnum):
    HAND = 0x3C
    PEACE = 0x3D
    SWORD = 0x3E
    BOW = 0x3F
    SWORD_AND_SHIELD = 0x40
    DUAL_WIELD = 0x46
    MAGIC = 0x49


class Gesture(IntEnum):
    RELOAD = 0x16
    PICK_UP = 0x18
    EAT = 0x1A
    AIM = 0x1E
    SANCTUARY = 0x57
    SLASH_HIGH = 0x5B  # Middle and low follow, as they do for a punch.
    PUNCH_HIGH = 0x62
    LOG_OUT = 0x11E
    HOUSE_RECALL = 0x13A
    LIFESTONE_RECALL = 0x153


class SoundId(IntEnum):
    WOUND = 0x0C
    BOW_RELEASE = 0x2C
    HIT_FLESH = 0x30
    EAT = 0x40
    LIFESTONE = 0x51
    RAISE_TRAIT = 0x8B
    WIELD = 0x8C
    UNWIELD = 0x8D
    RECEIVE_ITEM = 0x8E
    PICK_UP = 0x8F
    DROP = 0x90
    UNLOCK = 0x93
    LOCKED = 0x94


class PlayScript(IntEnum):
    LAUNCH = 0x04
    EXPLODE = 0x05
    SPLATTER = 0x60
    LEVEL_UP = 0x8A


class PlacementId(IntEnum):
    """Keys of a Setup's placements."""

    RIGHT_HAND = 1
    RIGHT_HAND_AT_REST = 2
    LEFT_HAND = 3
    SHIELD = 6
    IN_FLIGHT = 52
    RESTING = 101
