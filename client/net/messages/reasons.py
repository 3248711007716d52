"""The server's error and notice codes in plain words. `{}` stands for the text that comes with a code."""

from enum import IntEnum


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
    ONLY_SHOWN = 0x4CD
    NO_FELLOWSHIP = 0x50F
    JOINED_ROOM = 0x51B
    LEFT_ROOM = 0x51C
    ROOMS_ENABLED = 0x51D
    TRADE_COMPLETE = 0x529
    NOT_ONLINE = 0x52B


# These need no words: the server says it otherwise. ONLY_SHOWN is an item that a quest giver looks at and hands back.
SILENT = frozenset({ErrorCode.NONE, ErrorCode.TELEPORTED, ErrorCode.ONLY_SHOWN, ErrorCode.ROOMS_ENABLED})
# These pass through the error messages, but nothing has gone wrong.
NOTICES = frozenset(
    {0x451, 0x4D6, 0x4D7, 0x4D8, 0x4D9, 0x4F1, 0x504, 0x508, 0x50B, 0x50C, 0x50D, 0x50E, 0x51B, 0x51C, 0x529}
    | {0x55B, 0x55C, 0x55E}
)

_ERRORS = {
    0x002: "The server could not make sense of that.",
    0x00F: "That spell cannot be cast.",
    0x01D: "You are too busy.",
    0x01E: "{} is too busy to take gifts.",
    0x024: "You cannot jump in mid-air.",
    0x026: "There is no such command.",
    0x029: "That cannot be picked up.",
    0x02B: "{} cannot carry any more.",
    0x036: "That was cancelled.",
    0x037: "It is gone.",
    0x038: "There is nothing there.",
    0x03A: "You cannot do that while dead.",
    0x03D: "You charged too far.",
    0x03E: "You are too tired.",
    0x03F: "You cannot crouch in combat.",
    0x040: "You cannot sit in combat.",
    0x041: "You cannot lie down in combat.",
    0x042: "You cannot emote in combat.",
    0x044: "You must be standing to emote.",
    0x045: "You are doing too much at once.",
    0x047: "You cannot move there.",
    0x048: "You cannot jump from here.",
    0x049: "You are carrying too much to jump.",
    0x04A: "You killed yourself.",
    0x051: "You cannot affect {}: you are not a player killer.",
    0x052: "You cannot affect {}, who is not a player killer.",
    0x053: "You cannot affect {}, who is another kind of player killer.",
    0x054: "You cannot affect {} across a house boundary.",
    0x3EE: "The container is closed.",
    0x3EF: "{} is not taking gifts.",
    0x3F0: "That cannot be worn or wielded there.",
    0x3F2: "Something else is already there.",
    0x3F3: "That clashes with something you are wielding.",
    0x3F9: "Your shot misfired.",
    0x3FC: "You do not know that spell.",
    0x400: "You lack components for that spell.",
    0x401: "You lack the mana for that spell.",
    0x402: "Your spell fizzled.",
    0x407: "That spell cannot be cast outdoors.",
    0x408: "That spell cannot be cast indoors.",
    0x40B: "You already have a patron.",
    0x410: "You cannot swear to someone of a lower level.",
    0x414: "You are not in an allegiance.",
    0x417: "They are ignoring fellowship requests.",
    0x41D: "Only the fellowship's leader can do that.",
    0x41E: "Your fellowship is full.",
    0x420: "Your level is too low.",
    0x423: "You cannot use that channel.",
    0x426: "That item is attuned to you and cannot leave you.",
    0x427: "Those items do not stack together.",
    0x42C: "You have no target for that.",
    0x435: "Those cannot be crafted together.",
    0x436: "The crafting failed.",
    0x437: "You do not meet the requirements for that recipe.",
    0x439: "Some of the items are missing.",
    0x43A: "You must be at peace to do that.",
    0x43B: "You are not trained in that trade skill.",
    0x43D: "You cannot tie to that portal.",
    0x43E: "You did this quest too recently.",
    0x43F: "You have done this quest too often.",
    0x445: "That item belongs to a quest that you are not on.",
    0x446: "You did this quest too long ago.",
    0x44C: "They are ignoring trade requests.",
    0x44E: "You are too far apart to trade.",
    0x44F: "They are already trading.",
    0x451: "The trade is closed.",
    0x453: "That item is being traded.",
    0x455: "You must both be at peace to trade.",
    0x45C: "Player killers cannot use that portal.",
    0x45D: "Only player killers can use that portal.",
    0x45F: "You were evicted from your house.",
    0x460: "You already own a house.",
    0x462: "The rent could not be paid.",
    0x468: "Your skill is too low.",
    0x469: "All the hooks you may use are in use.",
    0x46A: "{} does not want that.",
    0x474: "You must finish a quest to use that portal.",
    0x47F: "You must own a house to do that.",
    0x480: "Your monarch has no mansion or villa.",
    0x481: "Your monarch's house is not a mansion or villa.",
    0x482: "Your monarch has closed the mansion.",
    0x488: "You must be above level {} to buy this house.",
    0x48A: "Only a monarch can buy this house.",
    0x48B: "You must be above allegiance rank {} to buy this house.",
    0x48E: "Your offer of allegiance was ignored.",
    0x48F: "You have a question to answer first.",
    0x498: "You moved too far.",
    0x49E: "You are not tied to a lifestone.",
    0x4A3: "You are not tied to a portal.",
    0x4A4: "The portal could not be summoned.",
    0x4A5: "You must tie to a portal before summoning it.",
    0x4A7: "You teleported too recently.",
    0x4A8: "Only advocates can use that portal.",
    0x4AA: "Players cannot use that portal.",
    0x4AB: "Your level is too low for that portal.",
    0x4AC: "Your level is too high for that portal.",
    0x4AD: "That portal cannot be recalled to.",
    0x4AE: "That portal cannot be summoned.",
    0x4AF: "It is already unlocked.",
    0x4B0: "That has no lock.",
    0x4B1: "It cannot be locked while open.",
    0x4B2: "The key does not fit.",
    0x4B4: "You are not trained in lockpicking.",
    0x4BD: "That salvaging tool is not yours.",
    0x4BE: "That item is not yours.",
    0x4C3: "Items being traded cannot be salvaged.",
    0x4C4: "Only the house's guests can use that portal.",
    0x4C6: "You must be {} to use that item's magic.",
    0x4C8: "The item has too little mana.",
    0x4C9: "Your {} is too low for that item's magic.",
    0x4CB: "You must specialise in {} to use that item's magic.",
    0x4CC: "You fought another player too recently.",
    0x4CE: "{} is too busy to take that.",
    0x4D0: "The skill could not be changed.",
    0x4D1: "Your {} skill must be trained first.",
    0x4D2: "You lack the credits to specialise in {}.",
    0x4D4: "Your {} skill is already untrained.",
    0x4D5: "You cannot lower {} while wielding an item that needs it.",
    0x4D6: "You are now specialised in {}.",
    0x4D7: "You are no longer specialised in {}.",
    0x4D8: "You are no longer trained in {}.",
    0x4D9: "{} cannot be untrained, but its experience is returned.",
    0x4DA: "You have too many credits in specialised skills to add {}.",
    0x4DB: "They declined to join the fellowship.",
    0x4E7: "You cannot swear allegiance while you own a mansion.",
    0x4E8: "{} cannot be used on a hook, and only the owner can open the hook.",
    0x4E9: "{} cannot be used on a hook; open the hook instead.",
    0x4EA: "{} can only be used on a hook.",
    0x4EB: "You cannot do that in mid-air.",
    0x4EC: "You cannot change your player killer status while recovering.",
    0x4ED: "Advocates cannot change their player killer status.",
    0x4F0: "You feel a jarring dissonance.",
    0x4F1: "You are a player killer again.",
    0x4F2: "For a while you are not a player killer.",
    0x4F3: "Lite player killers cannot use that portal.",
    0x4F6: "{} cannot affect you, not being a player killer.",
    0x4F7: "{} cannot affect you: you are not a player killer.",
    0x4F8: "{} cannot affect you, being another kind of player killer.",
    0x4F9: "{} cannot affect you across a house boundary.",
    0x4FC: "You are not trained in healing.",
    0x4FE: "That cannot be healed.",
    0x4FF: "{} needs no healing.",
    0x502: "The lifestone protects you.",
    0x504: "You are no longer a player killer.",
    0x506: "You cannot do that while trading.",
    0x507: "Player killers cannot become lite player killers.",
    0x508: "You are now a lite player killer.",
    0x50B: "{} is now an open fellowship.",
    0x50C: "{} is now a closed fellowship.",
    0x50D: "{} now leads the fellowship.",
    0x50E: "You made {} the fellowship's leader.",
    0x50F: "You are not in a fellowship.",
    0x510: "No more {} can be hooked.",
    0x512: "All the hooks you may use are now in use.",
    0x513: "You may use another hook.",
    0x514: "No more {} can be hooked until one is removed.",
    0x515: "More {} can be hooked.",
    0x516: "You may not use that hook.",
    0x518: "The fellowship is locked, so {} cannot join.",
    0x519: "That fellowship is locked.",
    0x51B: "You joined the {} channel.",
    0x51C: "You left the {} channel.",
    0x51F: "Your message was blocked: {}",
    0x526: "You backed out.",
    0x528: "The fellowship is locked.",
    0x529: "The trade is complete.",
    0x52A: "That is not a salvaging tool.",
    0x52B: "That character is not online.",
    0x532: "You must wait before buying another house.",
    0x535: "You lack the authority in your allegiance.",
    0x54C: "Your allegiance has no hometown.",
    0x54D: "Someone else is using the {}.",
    0x54E: "That cannot be used on a hook, and only the owner can open the hook.",
    0x550: "The target is out of range.",
    0x554: "Your account lacks the expansion that this portal needs.",
    0x557: "You have used that augmentation as often as you can.",
    0x558: "You have used that kind of augmentation as often as you can.",
    0x559: "You lack the experience for that augmentation.",
    0x55A: "{}",
    0x55B: "You gained the {} augmentation.",
    0x55C: "The experience in {} is returned, but an augmentation keeps it trained.",
    0x55D: "You must leave the training academy first.",
    0x55E: "{}",
    0x55F: "Only player killers can do that.",
    0x560: "Only lite player killers can do that.",
    0x564: "Only the house's owner can do that.",
    0x584: "You cannot carry more of that item.",
    0x585: "Your heritage needs armour made for it.",
    0x586: "That armour is made for another heritage.",
    0x587: "Olthoi cannot use that.",
    0x588: "Olthoi cannot use lifestones.",
    0x589: "The vendor will not deal with an Olthoi.",
    0x58A: "{} cowers from you.",
    0x58B: "Olthoi cannot join fellowships.",
    0x58C: "Olthoi cannot join allegiances.",
    0x58D: "You cannot use that item.",
    0x58F: "Only Olthoi can use that portal.",
    0x590: "Olthoi cannot use that portal.",
    0x591: "You cannot use that portal with a vitae penalty.",
    0x592: "Your account is too new for that portal.",
    0x593: "Olthoi can only recall to their lifestone.",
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
    0x002: "The server is still working on an earlier request.",
    0x003: "That name is taken.",
    0x004: "That name is not allowed.",
    0x005: "The server found the character invalid.",
    0x006: "The server cannot reach its database.",
    0x007: "The account may not create staff characters.",
}


def describe_error(code: int, text: str = "") -> str:
    """The sentence for the code in a WeenieError, UseDone, ItemRefused or the like."""
    if code in _ERRORS:
        return _ERRORS[code].format(text or "it")
    return f"The server reports code 0x{code:04X}" + (f": {text}" if text else ".")


def describe_character_error(code: int) -> str:
    return _CHARACTER_ERRORS.get(code, f"The server refused with character error 0x{code:02X}.")


def describe_create_result(code: int) -> str:
    return _CREATE_ERRORS.get(code, f"The server refused the character with code {code}.")
