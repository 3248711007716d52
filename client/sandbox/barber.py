"""The barber. As on ACE, a request with any id that CharGen does not offer is ignored in silence."""

from collections.abc import Iterable
from dataclasses import replace

from client.net import messages as m
from client.sandbox.inventory import possessions
from client.sandbox.routing import in_world, on_use
from client.sandbox.world.entity import WorldObject
from client.sandbox.world.player import SandboxPlayer
from client.sandbox.world.scripts import Refusal
from client.sandbox.world.weenies import Outfit
from importer.records.chargen import CharGen, Gender
from importer.records.objdesc import ObjDesc
from importer.records.surface import PalSet

_HEAD = 16
_SKIN, _HAIR, _EYES = (0, 24), (24, 8), (32, 8)  # Ranges of the palette, in eights.
_Swap = tuple[int, int]  # The new texture, and the old.


def _gender(player: SandboxPlayer) -> Gender:
    table, ints = player.world.rules.dats.get(CharGen, CharGen.ID), player.sheet.ints
    if table is None or ints[m.IntProperty.HERITAGE] not in table.heritages:
        raise Refusal(m.TransientText("These dats have no faces to choose from."), m.UseDone())
    return table.heritages[ints[m.IntProperty.HERITAGE]].genders[ints[m.IntProperty.GENDER]]


def _swaps(choices: Iterable[ObjDesc]) -> list[_Swap]:
    return [(new, old) for choice in choices for _, old, new in choice.texture_changes]


def _offered(gender: Gender) -> list[list[_Swap]]:
    """For the hair, eyes, nose and mouth."""
    return [
        _swaps(style.changes for style in gender.hair_styles),
        _swaps(changes for strip in gender.eyes for changes in (strip.changes, strip.bald_changes)),
        _swaps(strip.changes for strip in gender.noses),
        _swaps(strip.changes for strip in gender.mouths),
    ]


@on_use("barber")
def _start(player: SandboxPlayer, barber: WorldObject) -> None:
    gender, face = _gender(player), player.weenie.face
    worn = [(new, old) for _, old, new in face.textures]
    textures = (next((swap for swap in swaps if swap in worn), (0, 0)) for swaps in _offered(gender))
    palettes = {(offset, length): palette for palette, offset, length in face.palettes}
    player.hear_tell(barber, barber.next_reply())
    player.visit.at_barber = True
    ids = [gender.base_palette_id, dict(face.parts).get(_HEAD, 0), *(each for swap in textures for each in swap)]
    ids += *(palettes.get(span, 0) for span in (_SKIN, _HAIR, _EYES)), player.weenie.setup
    player.send(m.StartBarber(*ids))


@in_world(m.FinishBarber)
def _finish(player: SandboxPlayer, request: m.FinishBarber) -> None:
    was_waiting, player.visit.at_barber = player.visit.at_barber, False
    if not was_waiting:
        return
    gender, dats = _gender(player), player.world.rules.dats
    swaps = (
        (request.hair_texture, request.default_hair_texture),
        (request.eyes_texture, request.default_eyes_texture),
        (request.nose_texture, request.default_nose_texture),
        (request.mouth_texture, request.default_mouth_texture),
    )

    def shades(*pal_set_ids: int) -> list[int]:
        return [shade for each in pal_set_ids for shade in (dats.get(PalSet, each) or PalSet(each)).palette_ids]

    if (
        request.base_palette == gender.base_palette_id
        and any((_HEAD, request.head_object) in style.changes.part_changes for style in gender.hair_styles)
        and all(swap in offered for swap, offered in zip(swaps, _offered(gender), strict=True))
        and request.skin_palette in shades(gender.skin_pal_set_id)
        and request.hair_palette in shades(*gender.hair_pal_set_ids)
        and request.eyes_palette in gender.eye_palette_ids
    ):
        face = Outfit(
            ((_HEAD, request.head_object),),
            tuple((_HEAD, old, new) for new, old in swaps),
            ((request.skin_palette, *_SKIN), (request.hair_palette, *_HAIR), (request.eyes_palette, *_EYES)),
        )
        player.weenie = replace(player.weenie, face=face)
        possessions.show_outfit(player)
