"""Keys that carry a pose along a route.

Steps follow one another at an even rate. Each foot lands where the route will be in the middle of its stance, and
stays there, so starting, stopping and turning need no rules of their own.
"""

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.people.navigation.route import SAMPLES_PER_STEP, Route
from theodore_gen.people.posing import channels as ch
from theodore_gen.people.posing.key import Key
from theodore_gen.scene.anchors import Placement

_CYCLE = 2 * SAMPLES_PER_STEP
_MID_STANCE = 13
# One foot through two steps: it leaves the floor at sample 1, lands on its heel at 9, and lifts the heel from 16.
_TRAVEL = np.array([0, 0, 0.04, 0.17, 0.35, 0.55, 0.74, 0.89, 0.98, *[1] * 11])
_LIFT = np.array([0, 0, 0.6, 1, 1, 0.8, 0.6, 0.5, 0.3, *[0] * 11])
_PITCH = np.array(
    [-0.68, -0.95, -1, -0.8, -0.5, -0.2, 0.05, 0.22, 0.32, 0.32, 0.12, *[0] * 5, -0.04, -0.13, -0.27, -0.45]
)


def walk(standing: Key, route: Route) -> Floats:
    """(samples, channels), which start and end in the standing pose."""
    keys, body = _carried(standing, route), standing.body
    samples = np.arange(len(keys))
    step_length = SAMPLES_PER_STEP * _distances(route)
    vigour = np.minimum(step_length / (0.75 * body.leg), 1.0)
    for side in ch.SIDES:
        first = ch.leg(side)
        since = samples - SAMPLES_PER_STEP * (side != body.style.hand)
        cycle, phase = np.divmod(since, _CYCLE)
        landing = samples - phase + _MID_STANCE
        landed = np.where(cycle < 0, 0, np.minimum(landing, len(keys) - 1))
        left = np.where(cycle < 1, 0, landing - _CYCLE)
        prints = keys[:, first : first + ch.FOOT_PITCH]
        prints[:] = prints[left] + _TRAVEL[phase, None] * (prints[landed] - prints[left])
        prints[:, 2] += _LIFT[phase] * (0.03 + 0.015 * vigour) * body.scale
        keys[:, first + ch.FOOT_PITCH] = _PITCH[phase] * vigour
    # At 1, the leading foot is furthest ahead; its arm is then furthest back.
    angle = (samples - 4.5) * (2 * np.pi / _CYCLE)
    stride = body.style.hand * vigour * np.sin(angle)
    keys[:, ch.PELVIS] -= body.style.hand * 0.018 * body.scale * np.cos(angle) * np.minimum(3 * vigour, 1)
    keys[:, ch.PELVIS + 2] -= vigour * body.leg * (0.008 + 0.03 * vigour * np.sin(angle) ** 2)
    keys[:, ch.YAW] += 0.09 * stride
    keys[:, ch.TWIST] -= 0.17 * stride
    keys[:, ch.PITCH] += 0.05 * vigour
    keys[:, ch.TURN] += 0.08 * stride + _looking_ahead(route)
    for side in ch.SIDES:
        hand = ch.arm(side) + ch.BY_CHEST
        if standing.values[hand + 2] < -0.9 * body.arm:
            swing = -side * body.style.arm_swing * stride
            keys[:, hand + 1] += body.arm * swing
            keys[:, hand + 2] += body.arm * (0.5 * swing**2 + 0.2 * np.maximum(swing, 0))
    return keys


def roll(seated: Key, route: Route) -> Floats:
    """(samples, channels) in a wheelchair, whose rims the hands push."""
    keys = _carried(seated, route)
    effort = np.minimum(_distances(route) / (0.3 * route.interval) + np.abs(np.gradient(route.headings)) * 20, 1.0)
    angle = np.arange(len(keys)) * (np.pi / 12)
    keys[:, ch.BEND] += 0.14 * effort * (1 + np.sin(angle))
    for side in ch.SIDES:
        hand = ch.arm(side) + ch.IN_FRAME
        keys[:, hand + 1] += 0.12 * effort * np.sin(angle)
        keys[:, hand + 2] += 0.03 * effort * (np.maximum(-np.cos(angle), 0) - np.sin(angle) ** 2)
    return keys


def _carried(key: Key, route: Route) -> Floats:
    """The pose, feet and all, at each sample of the route."""
    keys = np.tile(key.values, (len(route.points), 1))
    keys[:, ch.FRAME : ch.HEADING], keys[:, ch.HEADING] = route.points, route.headings
    for side in ch.SIDES:
        first = ch.leg(side)
        x, y = key.values[first] - key.frame.position[0], key.values[first + 1] - key.frame.position[1]
        keys[:, first : first + 2] = route.offset(*Placement(yaw=-key.frame.yaw).point(x, y)[:2])
        keys[:, first + ch.FOOT_YAW] += route.headings - key.frame.yaw
    return keys


def _distances(route: Route) -> Floats:
    """Covered since the sample before."""
    return np.hypot(*np.diff(route.points, axis=0, prepend=route.points[:1]).T)


def _looking_ahead(route: Route) -> Floats:
    """The head turns before the body does."""
    samples = np.arange(len(route.headings))
    coming = route.headings[np.minimum(samples + 8, samples[-1])] - route.headings
    return 0.6 * np.tanh(coming) * np.minimum(samples / 8, 1)
