"""A pose as a row of numbers that can be blended linearly. `Key` documents what each one means.

A hand's target is the sum of three points, each stored times its weight and followed by that weight: one in the pose's
frame, one that follows the chest and one that follows the head. Feet are in the world, so that they stay put while the
frame moves.
"""

FRAME, HEADING = 0, 2
PELVIS, YAW, PITCH, ROLL, SPIN = 3, 6, 7, 8, 9
BEND, SIDE, TWIST = 10, 11, 12
NOD, TURN, TILT = 13, 14, 15
UPRIGHT, GROUND, GLANCE, SWAY = 16, 17, 18, 19

LEGS, LEG_SIZE = 20, 7
FOOT, FOOT_YAW, FOOT_PITCH, KNEE, LOOSE = 0, 3, 4, 5, 6

ARMS, ARM_SIZE = 34, 20
IN_FRAME, BY_CHEST, BY_HEAD, ELBOW, PALM, LEVEL, REST, WAVE, TAP = 0, 4, 8, 12, 15, 16, 17, 18, 19

COUNT = ARMS + 2 * ARM_SIZE

LEFT, RIGHT = -1, 1
SIDES = (LEFT, RIGHT)


def leg(side: int) -> int:
    """The first channel of a leg."""
    return LEGS + LEG_SIZE * (side > 0)


def arm(side: int) -> int:
    """The first channel of an arm."""
    return ARMS + ARM_SIZE * (side > 0)
