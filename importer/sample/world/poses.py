"""How a figure stands, walks, fights and casts, as angles for its joints."""

import math

from importer.sample.world.kit.rig import Pose, added

# fmt: off
REST: Pose = {
    "left arm": (-3, 10), "right arm": (-3, 10), "left forearm": (16,), "right forearm": (16,), "right hand": (-25,),
    "left thigh": (1, 3, -6), "right thigh": (1, 3, -6), "left foot": (0, -3), "right foot": (0, -3),
}
_BRACED: Pose = {
    "hips": (0, 0, -20), "chest": (-7, 0, 8), "head": (5, 0, 12), "left thigh": (30, 7), "left shin": (-30,),
    "left foot": (0, -7), "right thigh": (-2, 10, -15), "right shin": (-26,), "right foot": (28, -10),
}
FISTS: Pose = {
    **_BRACED, "left arm": (45, 10), "left forearm": (100,), "right arm": (20, 12, 15), "right forearm": (120,),
}
SWORD: Pose = {
    **_BRACED, "left arm": (10, 25), "left forearm": (55,), "right arm": (20, 18, 15), "right forearm": (65,),
    "right hand": (-25,),
}
SHIELD: Pose = {**SWORD, "left arm": (30, 12, 45), "left forearm": (65,)}
BOW: Pose = {**_BRACED, "left arm": (40, 5), "left forearm": (25,), "right arm": (15, 10, 45), "right forearm": (70,)}
AIMING: Pose = {
    **_BRACED, "hips": (0, 0, -45), "chest": (0, 0, -25), "head": (0, 0, 65), "left arm": (90, 0, -68),
    "right arm": (90, 0, -45), "right forearm": (0, -150),
}
LOOSED: Pose = {**AIMING, "right arm": (85, 0, -75), "right forearm": (0, -100)}
CONJURING: Pose = {
    **_BRACED, "left arm": (25, 22), "left forearm": (70,), "right arm": (30, 20, 10), "right forearm": (65,),
    "right hand": (-25,),
}
GATHERING: Pose = {**CONJURING, "chest": (6, 0, 15), "left arm": (50, 20, -45), "right arm": (50, 20, -45)}
HURLING: Pose = {
    **_BRACED, "chest": (-14, 0, 20), "left arm": (98, 0, 8), "right arm": (98, 0, 8), "right hand": (-60,),
}
BLESSING: Pose = {
    **_BRACED, "chest": (8, 0, 20), "head": (22,), "left arm": (150, -25), "right arm": (150, -25),
    "right hand": (-60,),
}
STOOPING: Pose = {
    "hips": (-45,), "chest": (-28,), "head": (15,), "right arm": (78, 4), "left arm": (30, 15),
    "left forearm": (60,), "left thigh": (120, 6), "left shin": (-105,), "left foot": (30,),
    "right thigh": (105, 8), "right shin": (-105,), "right foot": (38,),
}
AIRBORNE: Pose = {
    "chest": (-8,), "left arm": (25, 45), "right arm": (-15, 50), "left forearm": (45,), "right forearm": (40,),
    "lift": (0.12,), "left thigh": (55, 4), "left shin": (-75,), "right thigh": (8, 4), "right shin": (-50,),
    "right foot": (-20,),
}
REELING: Pose = {
    **REST, "chest": (18,), "head": (16,), "left arm": (35, 30), "right arm": (35, 30), "left thigh": (18,),
    "left shin": (-25,),
}
SITTING: Pose = {
    "hips": (12,), "chest": (-14,), "left thigh": (115, 12), "right thigh": (115, 12), "left shin": (-85,),
    "right shin": (-85,), "left foot": (-35,), "right foot": (-35,), "left arm": (50, 12), "right arm": (50, 12),
    "left forearm": (35,), "right forearm": (35,),
}
FALLEN: Pose = {
    "hips": (90,), "head": (0, 0, 40), "left arm": (0, 55), "right arm": (0, 25), "left thigh": (0, 10),
    "right thigh": (22, 8), "right shin": (-45,),
}
SIPPING: Pose = {**REST, "right arm": (55, 0, 30), "right forearm": (130,), "head": (12,)}
BOWING: Pose = {
    **REST, "hips": (-25,), "chest": (-35,), "left thigh": (25,), "right thigh": (25,), "right arm": (35, 0, 70),
    "right forearm": (85,),
}
NODDING: Pose = {**REST, "head": (-24,)}
CHEERING: Pose = {**REST, "left arm": (10, 155), "right arm": (10, 155), "head": (18,), "lift": (0.15,)}
# fmt: on


def waving(lean: float) -> Pose:
    return {**REST, "right arm": (15, 105), "right forearm": (0, 60 + lean), "head": (0, 6)}


def breathing(base: Pose, time: float) -> Pose:
    swell = math.sin(math.tau * time)
    sway = {
        "chest": (1.6 * swell,),
        "head": (-1.2 * swell, 0, 5 * math.sin(math.tau * time) ** 3),
        "left arm": (0, 1.5 * swell),
        "right arm": (0, 1.5 * swell),
    }
    return added(base, sway)


def striding(time: float, reach: float, running: bool = False) -> Pose:
    """The right heel lands at a quarter of the cycle and the left at three quarters."""
    angle = math.tau * time
    pose: dict[str, tuple[float, ...]] = {
        "hips": (-9 if running else -2, 0, 6 * math.sin(angle)),
        "chest": (-5 if running else -1, 0, -13 * math.sin(angle)),
        "head": (10 if running else 2, 0, 7 * math.sin(angle)),
        "lift": (0.07 * math.sin(angle - 2.4 + math.pi / 2) ** 2 if running else 0.0,),
        "right hand": (-25,),
    }
    for side, phase in ("right", angle), ("left", angle + math.pi):
        swing, knee = math.sin(phase), max(0.0, math.cos(phase + 0.45)) ** 1.5
        pose[f"{side} thigh"] = (reach * swing + (22 if running else 8), 1)
        pose[f"{side} shin"] = (-(22 + 85 * knee) if running else -(7 + 55 * knee),)
        pose[f"{side} foot"] = (4 + 8 * swing,)
        pose[f"{side} toes"] = (25 * max(0.0, -swing),)
        pose[f"{side} arm"] = (-reach * 0.9 * swing - 3, 9)
        pose[f"{side} forearm"] = ((78 if running else 24) - 12 * swing,)
    return pose


def shuffling(time: float, spread: float) -> Pose:
    """Steps on the spot; with a `spread`, the legs part and close as in a sidestep."""
    angle = math.tau * time
    steps: dict[str, tuple[float, float]] = {}
    for side, phase in ("right", angle), ("left", angle + math.pi):
        raised = max(0.0, math.sin(phase))
        steps |= {
            f"{side} thigh": (20 * raised, spread * (1 - math.cos(angle)) / 2),
            f"{side} shin": (-40 * raised, 0.0),
        }
    return added(REST, steps)


def swing(stance: Pose, height: int, backhand: bool) -> tuple[Pose, Pose]:
    """The wind-up and the follow-through of a cut. `height` is 0 for high and 2 for low."""
    level, side = 110 - 28 * height, -1 if backhand else 1
    drawn = {
        "chest": (6, 0, -35 * side),
        "right arm": (level + 35, 0, -45 * side),
        "right forearm": (60,),
        "right hand": (-10,),
    }
    struck = {
        "chest": (-12 - 7 * height, 0, 40 * side),
        "right arm": (level - 15, 0, 35 * side),
        "right forearm": (8,),
        "right hand": (-70,),
    }
    return {**stance, **drawn}, {**stance, **struck}


def jab(stance: Pose, height: int) -> tuple[Pose, Pose]:
    drawn = {"chest": (3, 0, -25), "right arm": (-25, 20), "right forearm": (115,), "right hand": (-60,)}
    struck = {
        "chest": (-12 - 6 * height, 0, 45),
        "right arm": (115 - 18 * height, 0, -20),
        "right forearm": (4,),
        "right hand": (-82,),
    }
    return {**stance, **drawn}, {**stance, **struck}
