"""Changing a character's face and hair."""

from dataclasses import dataclass

from importer.codec import Hex

from .envelope import Message, action, event


@dataclass(slots=True)
class _BarberChoices(Message):
    base_palette: Hex = 0
    head_object: Hex = 0
    hair_texture: Hex = 0
    default_hair_texture: Hex = 0
    eyes_texture: Hex = 0
    default_eyes_texture: Hex = 0
    nose_texture: Hex = 0
    default_nose_texture: Hex = 0
    mouth_texture: Hex = 0
    default_mouth_texture: Hex = 0
    skin_palette: Hex = 0
    hair_palette: Hex = 0
    eyes_palette: Hex = 0
    setup: Hex = 0
    option1: int = 0  # The heritage's switch, such as an Empyrean who does not float.
    option2: int = 0


@event(0x0075)
class StartBarber(_BarberChoices):
    pass


@action(0x0311)
class FinishBarber(_BarberChoices):
    pass
