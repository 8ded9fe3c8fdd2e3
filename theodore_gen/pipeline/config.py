"""All that decides a dataset's scenes."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field, field_validator, model_validator

from theodore_gen.assets.asset import AssetSet
from theodore_gen.assets.loading import find_assets, open_library
from theodore_gen.camera.config import CameraConfig
from theodore_gen.dataset.layout import OUTPUTS, Output
from theodore_gen.people.config import PeopleConfig
from theodore_gen.rooms.config import RoomsConfig
from theodore_gen.sensor.config import SensorConfig
from theodore_gen.settings import Settings

if TYPE_CHECKING:
    from theodore_gen.rooms.own.camera_place import CameraPlace


class Config(Settings):
    """The same config gives the same scenes. How many of them are made, where and by whom is no part of it."""

    seed: int = Field(default=0, ge=0, le=2**63 - 1)
    """Another seed gives other scenes."""
    frames_per_scene: int = Field(default=50, ge=1, le=10_000)
    """Frames at equal steps through each scene. `fps` may stand in place of this key or the next."""
    seconds: float = Field(default=25.0, gt=0, le=600)
    """How long a scene lasts."""
    val_every: int = Field(default=10, ge=2, le=1_000_000)
    """One scene in so many is in the `val` split, beginning with scene 1."""
    outputs: tuple[Output, ...] = ()
    """What to store beside colour and masks: any of depth, normals and flow."""
    assets: tuple[Path, ...] = ()
    """Files and folders of your own models, textures, bodies, motion and rooms. `--assets` adds to these."""
    renderer: Literal["builtin", "unity"] = "builtin"
    """What draws colour and masks. `unity` needs a player, which `--unity-player` names."""
    camera: CameraConfig = Field(default_factory=CameraConfig)
    """The lens, and where it hangs."""
    rooms: RoomsConfig = Field(default_factory=RoomsConfig)
    """Floor plans, furniture and light."""
    people: PeopleConfig = Field(default_factory=PeopleConfig)
    """Who is there, and what they do."""
    sensor: SensorConfig = Field(default_factory=SensorConfig)
    """From light to the stored picture. It touches no label."""

    @field_validator("outputs", mode="before")
    @classmethod
    def _as_names(cls, outputs: object) -> object:
        return outputs.replace(",", " ").split() if isinstance(outputs, str) else outputs

    @field_validator("assets", mode="before")
    @classmethod
    def _as_paths(cls, assets: object) -> object:
        paths = [assets] if isinstance(assets, str | os.PathLike) else assets or []
        if not isinstance(paths, list | tuple) or not all(isinstance(p, str | os.PathLike) and p for p in paths):
            raise ValueError("give a path or a list of paths")
        return [Path(path).expanduser().absolute() for path in paths]

    @field_validator("outputs")
    @classmethod
    def _in_fixed_order(cls, outputs: tuple[Output, ...]) -> tuple[Output, ...]:
        return tuple(output for output in OUTPUTS if output in outputs)

    @model_validator(mode="after")
    def _camera_fits_room(self) -> Self:
        from theodore_gen.camera.rig import min_ceiling

        self.rooms.check_ceiling(min_ceiling(self.camera))
        # Among the assets may be a model of a room, which is checked once it has been read.
        if self.camera.position and (self.rooms.own or not self.assets):
            from theodore_gen.rooms.build import check_camera

            check_camera(self.rooms, self.camera_place)
        return self

    @property
    def camera_place(self) -> "CameraPlace | None":
        from theodore_gen.camera.rig import height_range
        from theodore_gen.rooms.own.camera_place import CameraPlace

        return CameraPlace(self.camera.position, height_range(self.camera)) if self.camera.position else None

    def asset_set(self, workers: int | None = None) -> AssetSet:
        """The first call reads and checks the files. Its answer then travels with the config, also to a worker."""
        paths, found = self.__dict__.get("_found", (None, None))
        if paths != self.assets:
            found = find_assets(self.assets, workers)
            if self.camera.position or any(asset.kind == "room" for asset in found.assets):
                from theodore_gen.camera.rig import min_ceiling
                from theodore_gen.rooms.build import check_room

                check_room(self.rooms, min_ceiling(self.camera), open_library(found), self.camera_place)
            self.__dict__["_found"] = self.assets, found
        return found

    @property
    def fps(self) -> float:
        return self.frames_per_scene / self.seconds

    def frame_time(self, index: int) -> float:
        """Seconds from the scene's start."""
        return index * self.seconds / self.frames_per_scene
