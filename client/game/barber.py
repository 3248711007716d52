"""Changing the character's face and hair. The server speaks in record ids, and a `Draft` in CharGen's indices."""

from collections.abc import Sequence
from dataclasses import astuple

from client.game.bus import Bus
from client.game.character.character import Character
from client.game.creation.draft import Draft
from client.game.events import BarberChanged
from client.game.subsystem import Subsystem, handles
from client.net import messages as m
from importer.errors import AcdreamError
from importer.records.chargen import HairStyle
from importer.records.objdesc import ObjDesc
from importer.records.surface import PalSet
from importer.scene.models.chargen_appearance import body_setup

_EMPYREAN = 9
# Setups that are not in CharGen. ACE accepts them from these heritages, as retail's client had them built in.
_IN_WORLD = {0x02001972: 0x0200196F, 0x02001971: 0x0200196E}
_NO_CROWN = {0x0200196F: 0x02001A5F, 0x02001970: 0x02001A5E, 0x0200196E: 0x02001A5D, 0x0200196D: 0x02001A5C}
_NO_FLAME = {0x02001A9C: 0x02001A9E, 0x02001A9D: 0x02001A96, 0x02001AA0: 0x02001A9F, 0x02001AA1: 0x02001AA2}
_SUPPRESSED = _NO_CROWN | _NO_FLAME


class Barber(Subsystem):
    def __init__(self, bus: Bus, character: Character) -> None:
        self._character = character
        super().__init__(bus)

    def reset(self) -> None:
        self.draft: Draft | None = None  # While a barber waits. Change it with `choose` and `step`.
        self.option = False  # Whether what `option_name` names is on.
        self._current = m.StartBarber()

    @property
    def option_name(self) -> str | None:
        """The switch that this heritage has, if any."""
        if self.draft is None:
            return None
        if self.draft.heritage_id == _EMPYREAN:
            return "Earthbound"
        setup = _setup_of(self.draft)
        return "No crown" if setup in _NO_CROWN else "No flame" if setup in _NO_FLAME else None

    def apply(self) -> bool:
        """Send the draft. ACE ignores all of it if any id is not one that CharGen offers."""
        if (draft := self.draft) is None:
            return self.bus.refuse("No barber is waiting.")
        request, gender, chosen = m.FinishBarber(*astuple(self._current)), draft.gender, draft.appearance
        request.base_palette, request.setup = gender.base_palette_id, _setup_of(draft)
        request.option1 = int(self.option and draft.heritage_id == _EMPYREAN)
        if self.option:
            request.setup = _SUPPRESSED.get(request.setup, request.setup)
        if gender.hair_styles:
            hair = gender.hair_styles[chosen.hair_style]
            request.head_object = _head(hair)
            request.default_hair_texture, request.hair_texture = _textures(hair.changes)
        if eyes := _eyes(draft):
            request.default_eyes_texture, request.eyes_texture = _textures(eyes[chosen.eyes])
        if gender.noses:
            request.default_nose_texture, request.nose_texture = _textures(gender.noses[chosen.nose].changes)
        if gender.mouths:
            request.default_mouth_texture, request.mouth_texture = _textures(gender.mouths[chosen.mouth].changes)
        request.skin_palette = self._pal_set(gender.skin_pal_set_id).pick(chosen.skin_hue)
        if gender.hair_pal_set_ids:
            request.hair_palette = self._pal_set(gender.hair_pal_set_ids[chosen.hair_color]).pick(chosen.hair_hue)
        if gender.eye_palette_ids:
            request.eyes_palette = gender.eye_palette_ids[chosen.eye_color]
        self.cancel()
        return self.bus.send(request)

    def cancel(self) -> None:
        """The protocol has no message for this."""
        if self.draft:
            self.reset()
            self.bus.publish(BarberChanged())

    @handles(m.StartBarber)
    def _on_start(self, message: m.StartBarber) -> None:
        heritage, gender = map(self._character.number, (m.IntProperty.HERITAGE, m.IntProperty.GENDER))
        try:
            draft = Draft(self.bus.dats)
            draft.set_heritage(heritage)
            draft.set_gender(gender)
        except (KeyError, AcdreamError):
            self.bus.refuse("The dats have no faces for this character's heritage.")
            return
        self._match(draft, message)
        self.draft, self._current = draft, message
        self.option = message.option1 == 1 or message.setup in _SUPPRESSED.values()
        self.bus.publish(BarberChanged())

    def _match(self, draft: Draft, current: m.StartBarber) -> None:
        """Start from the face that the character has. A feature that CharGen lacks starts at its first choice."""
        gender = draft.gender

        def likeness(hair: HairStyle) -> tuple[bool, ...]:
            setups = hair.alternate_setup_id, _SUPPRESSED.get(hair.alternate_setup_id)
            same_texture = _textures(hair.changes)[1] == current.hair_texture
            return _head(hair) == current.head_object, current.setup in setups, same_texture

        if scores := list(map(likeness, gender.hair_styles)):
            draft.choose("hair_style", scores.index(max(scores)))
        for feature, strips, texture in (
            ("eyes", _eyes(draft), current.eyes_texture),
            ("nose", [strip.changes for strip in gender.noses], current.nose_texture),
            ("mouth", [strip.changes for strip in gender.mouths], current.mouth_texture),
        ):
            draft.choose(feature, _index([_textures(strip)[1] for strip in strips], texture))
        draft.choose("eye_color", _index(gender.eye_palette_ids, current.eyes_palette))
        draft.choose("skin_hue", _shade(self._pal_set(gender.skin_pal_set_id), current.skin_palette))
        for color, pal_set in enumerate(map(self._pal_set, gender.hair_pal_set_ids)):
            if current.hair_palette in pal_set.palette_ids:
                draft.choose("hair_color", color)
                draft.choose("hair_hue", _shade(pal_set, current.hair_palette))
                break

    def _pal_set(self, pal_set_id: int) -> PalSet:
        return self.bus.dats.get(PalSet, pal_set_id) or PalSet(pal_set_id)


def _setup_of(draft: Draft) -> int:
    setup = body_setup(draft.gender, draft.appearance)
    return _IN_WORLD.get(setup, setup)


def _head(hair: HairStyle) -> int:
    """The styles of Gear Knights and Olthoi change many parts, and have no head object."""
    parts = hair.changes.part_changes
    return parts[0][1] if len(parts) == 1 else 0


def _textures(changes: ObjDesc) -> tuple[int, int]:
    """The old texture and the new."""
    return next(((old, new) for _, old, new in changes.texture_changes), (0, 0))


def _eyes(draft: Draft) -> list[ObjDesc]:
    styles = draft.gender.hair_styles
    is_bald = bool(styles) and styles[draft.appearance.hair_style].bald
    return [strip.bald_changes if is_bald else strip.changes for strip in draft.gender.eyes]


def _index(ids: Sequence[int], wanted: int) -> int:
    return ids.index(wanted) if wanted in ids else 0


def _shade(pal_set: PalSet, palette: int) -> float:
    return (_index(pal_set.palette_ids, palette) + 0.5) / max(len(pal_set.palette_ids), 1)
