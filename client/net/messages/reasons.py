"""The server's error and notice codes in plain words. `{}` stands for the text that comes with a code."""

from enum import IntEnum

from .error_text import SHOWN_ERRORS
from .naming import name_of


class ErrorCode(IntEnum):
    """The codes that a client or server must tell apart."""

    NONE = 0x0
    BUSY = 0x1D
    STUCK = 0x29
    CANCELLED = 0x36
    TELEPORTED = 0x3C
    CONTAINER_CLOSED = 0x3EE
    NOT_WIELDABLE = 0x3F0
    UNKNOWN_SPELL = 0x3FC
    NO_COMPONENTS = 0x400
    NO_MANA = 0x401
    FIZZLED = 0x402
    LEVEL_TOO_LOW = 0x420
    ATTUNED = 0x426
    UNLIKE_STACKS = 0x427
    NO_TARGET = 0x42C
    BEING_TRADED = 0x453
    SKILL_TOO_LOW = 0x468
    NOT_WANTED = 0x46A
    ABUSE_NO_SUCH_CHARACTER = 0x4B8
    ABUSE_REPORTED_SELF = 0x4B9
    ABUSE_COMPLAINT_HANDLED = 0x4BA
    ONLY_SHOWN = 0x4CD
    NO_FELLOWSHIP = 0x50F
    JOINED_ROOM = 0x51B
    LEFT_ROOM = 0x51C
    ROOMS_ENABLED = 0x51D
    TRADE_COMPLETE = 0x529
    NOT_ONLINE = 0x52B


# No refusal at all. ONLY_SHOWN is an item that a quest giver looks at and hands back.
SILENT = frozenset({ErrorCode.NONE, ErrorCode.TELEPORTED, ErrorCode.ONLY_SHOWN, ErrorCode.ROOMS_ENABLED, 0x3B})
# These pass through the error messages, but nothing has gone wrong.
NOTICES = frozenset(
    {0x451, 0x4D6, 0x4D7, 0x4D8, 0x4D9, 0x4F1, 0x504, 0x508, 0x50B, 0x50C, 0x50D, 0x50E, 0x51B, 0x51C, 0x529}
    | {0x55B, 0x55C, 0x55E, 0x496, 0x497, 0x49D, 0x4A1, 0x4BA, 0x4E1, 0x4E5, 0x4E6, 0x503, 0x512, 0x513, 0x515}
    | {0x521, 0x522, 0x523, 0x524, 0x52C, 0x52D, 0x52F, 0x534, 0x539, 0x53A, 0x53B, 0x541, 0x543, 0x546, 0x549}
    | {0x54A, 0x56B, 0x56E, 0x572, 0x574, 0x575, 0x578, 0x579, 0x57B, 0x57C, 0x580, 0x581, 0x582, 0x583}
)

# The retail client has no text for these. They explain a refused item, and a refusal to a script.
_UNSHOWN_ERRORS = {
    0x002: "The server could not make sense of that.",
    0x00F: "That spell cannot be cast.",
    0x03F: "You cannot crouch in combat.",
    0x040: "You cannot sit in combat.",
    0x041: "You cannot lie down in combat.",
    0x042: "You cannot emote in combat.",
    0x044: "You must be standing to emote.",
    0x045: "You are doing too much at once.",
    0x047: "You cannot move there.",
    0x3F0: "That cannot be worn or wielded there.",
    0x3F2: "Something else is already there.",
    0x3F3: "That clashes with something you are wielding.",
    0x3FC: "You do not know that spell.",
    0x406: "The target is out of range.",
    0x40D: "They are ignoring offers of allegiance.",
    0x40E: "They have squelched you.",
    0x40F: "You are too far away to swear allegiance.",
    0x410: "You cannot swear to someone of a lower level.",
    0x412: "They are too busy to take a vassal.",
    0x417: "They are ignoring fellowship requests.",
    0x418: "They have squelched you.",
    0x419: "They are too far away to recruit.",
    0x41A: "They are in a fellowship already.",
    0x41B: "Their level does not suit the fellowship.",
    0x41C: "They are too busy to join.",
    0x420: "Your level is too low.",
    0x421: "Your level is too high.",
    0x426: "That item is attuned to you and cannot leave you.",
    0x42A: "You are in the middle of an attack.",
    0x42C: "You have no target for that.",
    0x42D: "That shot cannot be made.",
    0x436: "The crafting failed.",
    0x446: "You did this quest too long ago.",
    0x44C: "They are ignoring trade requests.",
    0x44D: "They have squelched you.",
    0x44E: "You are too far apart to trade.",
    0x44F: "They are already trading.",
    0x450: "They are too busy to trade.",
    0x451: "The trade is closed.",
    0x452: "The trade has expired.",
    0x453: "That item is being traded.",
    0x454: "Only empty packs can be traded.",
    0x455: "You must both be at peace to trade.",
    0x459: "Nothing is on offer.",
    0x460: "You already own a house.",
    0x461: "The house could not be bought.",
    0x462: "The rent could not be paid.",
    0x463: "That item is on a hook.",
    0x467: "That is the wrong ammunition.",
    0x468: "Your skill is too low.",
    0x46B: "That hook is in a house that nobody owns.",
    0x47E: "You are not in an allegiance.",
    0x48D: "Your offer of allegiance got no answer.",
    0x4DB: "They declined to join the fellowship.",
    0x4DC: "Your invitation to the fellowship got no answer.",
    0x594: "The contract could not be changed.",
}

# After these the server drops the connection; after the others the character list still stands.
FATAL_CHARACTER_ERRORS = frozenset({0x1, 0x3, 0x4, 0x8, 0x9, 0xA, 0x18})

_CHARACTER_ERRORS = {
    0x001: "The account is logged in elsewhere. Try again in a few seconds.",
    0x003: "The server could not read the account.",
    0x004: "The server is shutting down.",
    0x005: "The server could not log the character off.",
    0x006: "The server could not delete the character.",
    0x008: "The server is shutting down.",
    0x009: "The account name is not valid.",
    0x00A: "There is no such account, and this server does not create them.",
    0x00B: "The server could not bring the character into the world.",
    0x00D: "The character is still in the world. Try again in a minute.",
    0x00F: "The character does not belong to this account.",
    0x010: "The character is still in the world. Try again in a minute.",
    0x012: "The character's saved data is damaged.",
    0x013: "The character's part of the world is down.",
    0x014: "The server found nowhere to put the character.",
    0x015: "The server is full or closed, or has too many connections from this address.",
    0x017: "The character is being saved. Try again in a minute.",
    0x018: "The account's subscription has run out.",
}

_CREATE_ERRORS = {
    0x002: "Olthoi play is turned off on this server.",  # The only case in which ACE sends Pending.
    0x003: "That name is taken.",
    0x004: "That name is not allowed.",
    0x005: "The server found the character invalid.",
    0x006: "The server cannot reach its database.",
    0x007: "The account may not create staff characters.",
}


def describe_error(code: int, text: str = "") -> str:
    """The sentence for the code in a WeenieError, UseDone, ItemRefused or the like."""
    if sentence := SHOWN_ERRORS.get(code) or _UNSHOWN_ERRORS.get(code):
        return sentence.format(text or "it")
    name = name_of("WeenieError", code)  # The rest are faults inside the server.
    return f"The server reports {name or 'code'} 0x{code:04X}" + (f": {text}" if text else ".")


def is_shown(code: int) -> bool:
    """Whether the player is told of a code: if retail shows it, or if it is unknown and would otherwise be lost."""
    return code in SHOWN_ERRORS or name_of("WeenieError", code) is None


def describe_character_error(code: int) -> str:
    return _CHARACTER_ERRORS.get(code, f"The server refused with character error 0x{code:02X}.")


def describe_create_result(code: int) -> str:
    return _CREATE_ERRORS.get(code, f"The server refused the character with code {code}.")
