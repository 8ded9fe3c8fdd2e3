"""A whole room as a kind of asset."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import Any, Literal

import numpy as np
import orjson
from pydantic import Field, field_validator

from theodore_gen.assets.asset import Asset
from theodore_gen.assets.kind import Baked, Kind
from theodore_gen.assets.models.drawing import Drawing
from theodore_gen.assets.models.gltf import read_gltf
from theodore_gen.assets.models.packing import pack_meshes, unpack_meshes
from theodore_gen.assets.models.thinning import thin
from theodore_gen.assets.sidecar import Sidecar
from theodore_gen.assets.source import Source
from theodore_gen.assets.stores import UnreadableError
from theodore_gen.assets.whole_room.blocks import blocks_of_area
from theodore_gen.assets.whole_room.fitting import fixture_of
from theodore_gen.assets.whole_room.ground import Ground, floor_level, missing_parts, sorted_by_shape, survey_ground
from theodore_gen.assets.whole_room.objects import SKIP, Thing, stated_roles, things_of
from theodore_gen.rooms.config import check_names
from theodore_gen.rooms.footprint import Footprint
from theodore_gen.rooms.kinds import KINDS
from theodore_gen.rooms.own.modelled import Fixture, ModelledRoom, arrange
from theodore_gen.rooms.plan import Plan
from theodore_gen.scene import anchors
from theodore_gen.scene.lighting import Light
from theodore_gen.scene.mesh import Mesh, merge
from theodore_gen.scene.piece import Instance, Piece

TRIANGLES = 100_000
"""A heavier room is thinned to about so many."""
MOST_LIGHTS = 200
_METRES = {"m": 1.0, "dm": 0.1, "cm": 0.01, "mm": 0.001, "in": 0.0254, "ft": 0.3048}


class RoomSettings(Sidecar):
    units: Literal["m", "dm", "cm", "mm", "in", "ft"] = "m"
    kind: str | None = None
    """Who is found there, and what lies about; without it, any of `rooms.kinds`."""
    classes: dict[str, str] = Field(default_factory=dict)
    """From the name of a node to its class, or to `skip`."""
    clutter: bool = False

    @field_validator("kind")
    @classmethod
    def _known_kind(cls, kind: str) -> str:
        check_names([kind], KINDS, "kind of room")
        return kind


def _claims(source: Source) -> bool:
    """By its own folder or name: `rooms/ward.glb`, `room.glb` or `ward.room.glb`, but not `rooms/chair/a.glb`."""
    return source.folders[-1] in ("room", "rooms") or source.stem.lower().rpartition(".")[2] == "room"


def _read(source: Source) -> Iterator[Baked]:
    settings: RoomSettings = source.settings
    drawing, scale = read_gltf(source), _METRES[settings.units]
    things = _lightened(_kept(source, drawing, scale))
    level = floor_level(things)
    things = [thing._replace(mesh=thing.mesh.moved(z=-level)) for thing in things]
    ground = survey_ground(things)
    things = [part for thing in things for part in ([thing] if thing.role else sorted_by_shape(thing, ground))]
    if unnamed := list(dict.fromkeys(thing.name for thing in things if thing.role is None)):
        names = ", ".join(repr(name[:40]) for name in unnamed[:5]) + " and more" * (len(unnamed) > 5)
        source.note(f"{names}: no class is named, so they count as furniture. Rename them, or give `classes`")
    if added := list(missing_parts(ground)):
        source.note(f"it is open, so a plain {' and '.join(dict.fromkeys(thing.name for thing in added))} closes it")
    fixtures = [fixture_of(thing, ground.plan) for thing in (*things, *added)]
    # An obstacle belongs to an instance, and most holes in a floor are walls.
    owner = max(range(len(fixtures)), key=lambda index: fixtures[index].piece.name == "wall")
    holes = blocks_of_area(ground.holes, ground.plan)
    fixtures[owner] = fixtures[owner]._replace(space=(*(fixtures[owner].space or ()), *holes))
    lights = tuple(_lights(drawing, scale, level, ground))
    room = ModelledRoom(source.name, ground.plan, tuple(fixtures), lights, settings.kind, settings.clutter)
    yield Baked(_pack(room), label="room", summary=_summary(room), credit=drawing.credit)


def _kept(source: Source, drawing: Drawing, scale: float) -> list[Thing]:
    parts = [replace(part, mesh=part.mesh.scaled(scale, scale, scale)) for part in drawing.parts]
    stated = stated_roles(source.settings.classes)
    for node in sorted(stated.keys() - {name.lower() for part in parts for name in part.names}):
        source.note(f"`classes` names the node {node!r}, which it does not have")
    things = [thing for thing in things_of(parts, stated) if thing.role != SKIP]
    people = [thing for thing in things if thing.role and thing.role.class_name == "person"]
    if people:
        source.note(f"{people[0].name[:40]!r} and any other people in it are left out, since they would have no labels")
    return [thing for thing in things if thing not in people]


def _lightened(things: Sequence[Thing]) -> list[Thing]:
    """Shares the triangles out by size. What a plain thing does not need goes to the others."""
    counts = np.array([len(thing.mesh.triangles) for thing in things])
    sizes = np.array([np.linalg.norm(np.subtract(*thing.mesh.bounds())) + 0.1 for thing in things])
    if counts.sum() <= TRIANGLES:
        return list(things)
    rates = np.geomspace(1e-3, 1e7, 400)
    rate = rates.max(initial=rates[0], where=np.minimum(counts, rates[:, None] * sizes).sum(axis=1) <= TRIANGLES)
    allowed = np.maximum(rate * sizes, 24).astype(int).tolist()
    return [thing._replace(mesh=thin(thing.mesh, most)) for thing, most in zip(things, allowed, strict=True)]


def _lights(drawing: Drawing, scale: float, level: float, ground: Ground) -> Iterator[Light]:
    """The point and spot lights within the room. Only their ratios count."""
    if len(drawing.lights) > MOST_LIGHTS:
        raise UnreadableError(f"it has over {MOST_LIGHTS} lights. Leave some out")
    for light in drawing.lights:
        x, y, z = (np.multiply(light["position"], scale) - (0, 0, level)).tolist()
        red, green, blue = (float(light.get("intensity", 1)) * np.clip(light.get("color", (1, 1, 1)), 0.02, 1)).tolist()
        is_inside = ground.plan.holds(Footprint(x, y, 0.0, 0.0)) and 0 < z < ground.plan.height + 0.1
        if light.get("type") in ("point", "spot") and 0 < green < 1e30 and is_inside:
            aim = np.divide(light["direction"], np.linalg.norm(light["direction"]) + 1e-30).tolist()
            position = x, y, min(z, ground.plan.height - 0.1)
            yield Light(position, (red, green, blue), 0.15, tuple(aim) if light["type"] == "spot" else None)


def _summary(room: ModelledRoom) -> str:
    layout = arrange(room)
    if len(layout.walkways.spots()) < 50:
        raise UnreadableError("it leaves no floor to walk on. If a node covers the floor, give it `skip` in `classes`")
    seats = sum(len(fixture.piece.anchors_of(anchors.Seat)) for fixture in room.fixtures)
    left, near, right, far = room.plan.bounds
    return (
        f"{room.plan.area:.0f} square metres (x {left:.2f} to {right:.2f}, y {near:.2f} to {far:.2f}), "
        f"{room.plan.height:.2f} m high, {len(room.fixtures)} objects, {seats} seats, {len(room.lights)} lights, "
        f"{layout.triangles:,} triangles"
    )


def _pack(room: ModelledRoom) -> dict[str, Any]:
    record = {
        "plan": (room.plan.corners.tolist(), room.plan.height),
        "fixtures": [
            (
                *(piece.class_name, piece.name, [(type(each).__name__, asdict(each)) for each in piece.anchors]),
                *(asdict(placement), space and [list(block) for block in space]),
            )
            for piece, placement, space in room.fixtures
        ],
        "lights": [asdict(light) for light in room.lights],
        "settings": (room.kind, room.clutter),
    }
    text = np.frombuffer(orjson.dumps(record, option=orjson.OPT_SERIALIZE_NUMPY), np.uint8)
    return {**pack_meshes([fixture.piece.mesh for fixture in room.fixtures]), "record": text}


def _load(asset: Asset) -> ModelledRoom:
    def made(kind: Any, fields: dict[str, Any]) -> Any:
        return kind(**{key: tuple(value) if isinstance(value, list) else value for key, value in fields.items()})

    arrays = asset.arrays()
    record = orjson.loads(arrays["record"].tobytes())
    fixtures = [
        Fixture(
            Piece(class_name, name, mesh, tuple(made(getattr(anchors, kind), fields) for kind, fields in marks)),
            made(anchors.Placement, placement),
            None if space is None else tuple(Footprint(*block) for block in space),
        )
        for mesh, (class_name, name, marks, placement, space) in zip(
            unpack_meshes(arrays), record["fixtures"], strict=True
        )
    ]
    corners, height = record["plan"]
    lights = tuple(made(Light, fields) for fields in record["lights"])
    return ModelledRoom(asset.name, Plan(np.array(corners), height), tuple(fixtures), lights, *record["settings"])


def _draw(room: ModelledRoom) -> Mesh:
    """Without its ceiling and walls, so that one sees in."""
    shown = (each for each in room.fixtures if each.piece.class_name not in ("ceiling", "wall"))
    left, near, right, far = room.plan.bounds
    whole = merge(Instance(each.piece, each.placement).world_mesh() for each in shown)
    return whole.moved(-(left + right) / 2, -(near + far) / 2)


ROOM = Kind(ModelledRoom, _read, _load, _draw, claims=_claims, sidecar=RoomSettings, limit=512 << 20)
