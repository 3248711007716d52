"""Random messages, made from their declarations."""

import struct
from typing import get_args, get_origin

from client.net import messages as m
from importer.codec import Count, Derived, codec_for, split, steps_of

# Fields that choose which others there are, and the values that choose.
CHOICES = {"movement_type": (0, 6, 7, 8, 9), "result": (1, 3), "kind": (1, 5), "motion_flags": (0, 2)}


def invent(annotation, chance):
    """A value of an annotated type. Fields that its conditions rule out are filled in too."""
    bare, extras = split(annotation)
    if bare is m.Iterations:
        return m.Iterations(total := chance.randint(2, 3000), [-total, 1])
    if bare is int:
        code = codec_for(annotation).code or "B"
        return chance.getrandbits(8 * struct.calcsize(code) - code.islower())
    if bare in (float, bool, str, bytes):
        text = "".join(chance.choices("abc XYZ'", k=chance.choice((0, 1, 2, 3, 4, 200))))
        return {float: chance.randint(-999, 999) / 8, bool: chance.random() < 0.5, str: text, bytes: b""}[bare]
    if get_origin(bare) is tuple:
        return tuple(invent(part, chance) for part in get_args(bare))
    if get_origin(bare) is list:
        fixed = [int(extra.length) for extra in extras if isinstance(extra, Count) and extra.length.isdigit()]
        return [invent(*get_args(bare), chance) for _ in range(fixed[0] if fixed else chance.randint(0, 3))]
    if get_origin(bare) is dict:
        return dict(tuple(invent(part, chance) for part in get_args(bare)) for _ in range(chance.randint(0, 3)))
    values = {}
    for step in steps_of(bare):
        if step.name in CHOICES:
            values[step.name] = chance.choice(CHOICES[step.name])
        elif step.annotation and not isinstance(step.marker, Derived) and not (step.when and chance.random() < 0.5):
            values[step.name] = invent(step.annotation, chance)
    return bare(**values)
