"""Gestures typed into speech between asterisks, such as *wave*. The dats give the words, and what others read."""

import re
from typing import NamedTuple

from importer.dat import DatSet
from importer.records.tables import ChatPoseTable

_STARRED = re.compile(r"\*([^*]+)\*")
# The dats name a pose after its motion command. These are the ones that a server passes on.
_COMMANDS = {
    "afkstate": 0x4300011B, "akimbostate": 0x430000F2, "ateasestate": 0x43000149, "atoyot": 0x420000F9,
    "beckon": 0x1300007A, "beseeingyou": 0x1300007B, "blowkiss": 0x1300007C, "bowdeepstate": 0x430000EC,
    "cheer": 0x1300004C, "claphands": 0x1300007E, "claphandsstate": 0x430000ED, "cringe": 0x13000091,
    "crossarmsstate": 0x430000EE, "cry": 0x1300007F, "curtseystate": 0x4300011A, "drudgedance": 0x13000151,
    "drudgedancestate": 0x43000144, "haveaseat": 0x13000152, "haveaseatstate": 0x43000148, "heartylaugh": 0x13000089,
    "helper": 0x13000135, "kneelstate": 0x430000F7, "knock": 0x1300014F, "laugh": 0x13000080, "leanstate": 0x430000F6,
    "meditatestate": 0x4300011C, "mimedrink": 0x13000082, "mimeeat": 0x13000081, "mock": 0x130000CB,
    "nod": 0x13000083, "nudgeleft": 0x1300014A, "nudgeright": 0x1300014B, "pleadstate": 0x430000F8,
    "pointdown": 0x1300014E, "pointdownstate": 0x43000143, "pointleft": 0x1300014C, "pointleftstate": 0x43000140,
    "pointright": 0x1300014D, "pointrightstate": 0x43000141, "pointstate": 0x430000F0, "possumstate": 0x43000145,
    "praystate": 0x430000EB, "readstate": 0x43000146, "salutestate": 0x430000F3, "scanhorizon": 0x13000150,
    "scratchhead": 0x1300008B, "scratchheadstate": 0x430000F4, "shakefist": 0x13000079, "shakefiststate": 0x430000EA,
    "shakehead": 0x13000085, "shiver": 0x13000094, "shoo": 0x13000095, "shrug": 0x13000086,
    "sitbackstate": 0x4300013F, "sitcrossleggedstate": 0x4300013E, "sitstate": 0x4300013D, "slouchstate": 0x430000FA,
    "smackhead": 0x1300008C, "snowangelstate": 0x43000118, "spit": 0x13000097, "surrenderstate": 0x430000FB,
    "talktothehandstate": 0x43000142, "tapfootstate": 0x430000F5, "teapot": 0x130000CC, "thinkerstate": 0x43000147,
    "warmhands": 0x13000119, "wave": 0x13000087, "wavehigh": 0x1300008E, "wavelow": 0x1300008F,
    "wavestate": 0x430000F1, "windedstate": 0x430000FD, "woahstate": 0x430000FC, "yawnstretch": 0x13000090,
    "ymca": 0x1200009B,
}  # fmt: skip


class ChatPose(NamedTuple):
    command: int  # 0 for one that has only words.
    words: str  # What follows the player's name.


def pose_names(dats: DatSet) -> list[str]:
    table = dats.get(ChatPoseTable, ChatPoseTable.ID)
    return sorted(table.poses, key=str.casefold) if table else []


def take_poses(dats: DatSet, text: str, possessive: str) -> tuple[list[ChatPose], str]:
    """The poses in a line, and what is left to say."""
    table = dats.get(ChatPoseTable, ChatPoseTable.ID) if "*" in text else None
    if table is None:
        return [], text
    names = {typed.casefold(): name for typed, name in table.poses.items()}
    poses = []

    def take(found: re.Match[str]) -> str:
        name = names.get(found[1].casefold())
        if name is None:
            return found[0]
        words = table.emotes[name].others if name in table.emotes else ""
        poses.append(ChatPose(_COMMANDS.get(name.lower(), 0), words.replace("%p", possessive)))
        return ""

    rest = _STARRED.sub(take, text)
    return poses, " ".join(rest.split()) if poses else text
