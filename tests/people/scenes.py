"""Peopled scenes for the tests of motion, and Embree as the judge of what is inside what."""

import functools

import numpy as np
from embreex import mesh_construction, rtcore_scene

from theodore_gen.people.config import PeopleConfig
from theodore_gen.people.person import Person
from theodore_gen.people.populate import populate
from theodore_gen.people.skeleton import PARENTS
from theodore_gen.randomness import Streams
from theodore_gen.rooms.build import build_room
from theodore_gen.rooms.config import RoomsConfig
from theodore_gen.scene.library import NO_ASSETS
from theodore_gen.scene.scene import Scene

HOMES = ("living_room", "bedroom", "care_room")
KINDS = (*HOMES, "kitchen", "office", "classroom", "shop", "lobby")


@functools.cache
def room_of(kind, index=0, **settings):
    return build_room(RoomsConfig(kinds={kind: 1}, **settings), Streams(11, index))


def peopled(room, seed=0, seconds=25.0, library=NO_ASSETS, **settings):
    return Scene(room, populate(room, PeopleConfig(**settings), Streams(seed, 0), seconds, library))


def people_of(scene):
    return [mover for mover in scene.movers if isinstance(mover, Person)]


def joints_over(person, times):
    return np.array([person.skeleton(time).joints for time in times])


def intervals_of(scene, *activities):
    return [
        (person, interval)
        for person in people_of(scene)
        for interval in person.details["activities"]
        if interval["activity"] in activities
    ]


@functools.cache
def _embree(room):
    mesh, embree = Scene(room).geometry.mesh, rtcore_scene.EmbreeScene(robust=True)
    mesh_construction.TriangleMesh(embree, np.ascontiguousarray(mesh.positions), mesh.triangles)
    return embree


def cast(room, starts, ends):
    """The share of the way from each start to its end at which the room is met, or else 1."""
    along = (ends - starts).reshape(-1, 3)
    lengths = np.linalg.norm(along, axis=1)
    origins, directions = starts.reshape(-1, 3).astype(np.float32), (along / lengths[:, None]).astype(np.float32)
    hits = _embree(room).run(origins, directions, output=1)
    return np.where(hits["primID"] >= 0, np.minimum(hits["tfar"] / lengths, 1), 1).reshape(starts.shape[:-1])


def bones_inside(room, joints):
    """(times, 21): whether each bone crosses a surface that is higher than a rug."""
    starts, ends = joints[:, list(PARENTS[1:])], joints[:, 1:]
    shares = cast(room, starts, ends)
    return (shares < 1) & (starts[..., 2] + shares * (ends - starts)[..., 2] > 0.045)
