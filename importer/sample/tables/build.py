"""Every game table of the sample."""

from collections.abc import Iterator

from importer.records.binary import Record
from importer.records.tables import ChatPoseTable, Emote
from importer.sample.tables.contracts import contract_table
from importer.sample.tables.creation import character_creation
from importer.sample.tables.magic import component_table, component_weenies, spell_table
from importer.sample.tables.materials import material_names
from importer.sample.tables.titles import title_mapper, title_strings
from importer.sample.tables.training import experience_table, skill_table, vital_table

_POSES = {
    "wave": ("Wave", "wave.", "waves."),
    "bow": ("BowDeep", "bow deeply.", "bows deeply."),
    "cheer": ("Cheer", "cheer.", "cheers."),
    "nod": ("Nod", "nod.", "nods."),
    "shrug": ("Shrug", "shrug.", "shrugs."),
    "laugh": ("Laugh", "laugh.", "laughs."),
}


def _chat_poses() -> ChatPoseTable:
    return ChatPoseTable(
        poses={word: pose for word, (pose, _, _) in _POSES.items()},
        emotes={pose: Emote(mine, others) for pose, mine, others in _POSES.values()},
    )


def records() -> Iterator[tuple[int, Record]]:
    for table in (
        character_creation(),
        vital_table(),
        skill_table(),
        experience_table(),
        spell_table(),
        component_table(),
        component_weenies(),
        material_names(),
        _chat_poses(),
        contract_table(),
        title_mapper(),
        title_strings(),
    ):
        yield table.id, table
