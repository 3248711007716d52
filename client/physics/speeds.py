"""How fast a character runs and how high it jumps. A burden of 1 is all that it can carry at ease."""

import math

GRAVITY = -9.8
TOP_SPEED = 50.0

# Metres a second at motion speed 1. Animations carry the true speeds; these are for take-off and fall-back.
WALK_SPEED = 3.12
RUN_SPEED = 4.0
SIDESTEP_SPEED = 1.25
TURN_SPEED = 1.5  # radians a second

BACKWARD_FACTOR = 0.65
SIDESTEP_FACTOR = 0.5 * WALK_SPEED / SIDESTEP_SPEED
FASTEST_SIDESTEP = 3.0
RUNNING_TURN_FACTOR = 1.5


def _load_factor(burden: float) -> float:
    return min(1.0, max(0.0, 2.0 - burden))


def run_rate(skill: int, burden: float = 0.0) -> float:
    """The speed at which the run animation plays. The discontinuity at 800 is ACE's, kept to agree with the server."""
    if skill >= 800:
        return 4.5
    return 1.0 + 2.75 * _load_factor(burden) * skill / (skill + 200)


def jump_height(skill: int, power: float, burden: float = 0.0) -> float:
    power = min(1.0, max(0.0, power))
    return max(0.35, _load_factor(burden) * power * (22.2 * skill / (skill + 1300) + 0.05))


def take_off_speed(height: float) -> float:
    return math.sqrt(-2 * GRAVITY * height)
