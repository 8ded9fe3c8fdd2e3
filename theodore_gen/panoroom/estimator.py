"""From a panorama to its room: lines, levelling, the network and recovery."""

import os

import numpy as np
import torch

from theodore_gen.arrays import Bytes
from theodore_gen.errors import TheodoreError
from theodore_gen.learn.hardware import choose_hardware
from theodore_gen.learn.model_file import read_model
from theodore_gen.panoroom.batches import as_input
from theodore_gen.panoroom.panoramas import require_panorama
from theodore_gen.panoroom.recipes import KIND, RECIPES
from theodore_gen.panoroom.recovery.evidence import Maps
from theodore_gen.panoroom.recovery.levelling import Estimate, estimate
from theodore_gen.panoroom.sphere import resized


class LayoutModel:
    """A trained network, loaded once for many panoramas."""

    def __init__(
        self, path: str | os.PathLike[str], *, device: str = "auto", precision: str = "auto", threads: int | None = None
    ) -> None:
        self._hardware = choose_hardware(device, precision, threads)
        file = read_model(path)
        if file.kind != KIND or str(file.settings.get("recipe")) not in RECIPES:
            raise TheodoreError(f"{file.path} is not a layout model. Name one that `theodore layout train` left.")
        self._recipe = RECIPES[file.settings["recipe"]]
        # In fp32 on a processor, a second view would nearly double the time for at most a point of 3D IoU.
        is_quick = self._hardware.bf16 or self._hardware.device.type != "cpu"
        self._averages_mirror = self._recipe.averages_mirror and is_quick
        self._network = self._recipe.new_network(pretrained=False).eval()
        file.load_into(self._network)
        self._network.to(self._hardware.device, memory_format=torch.channels_last)

    def __call__(self, panorama: Bytes) -> Estimate:
        """`panorama` is (height, 2 height, 3) RGB."""
        return estimate(require_panorama(panorama, "The image"), self.maps)

    @torch.inference_mode()
    def maps(self, level_panorama: Bytes) -> Maps:
        image = resized(level_panorama, self._recipe.size)
        # The mirror image is also turned round, so that one of the two sees the seam in its middle.
        views = [image, np.roll(image[:, ::-1], len(image), axis=1)] if self._averages_mirror else [image]
        with self._hardware.autocast():
            logits, *mirrored = self._network(as_input(views).to(self._hardware.device)).float().cpu()
        if mirrored:
            logits = (logits + mirrored[0].roll(logits.shape[1], dims=-1).flip(-1)) / 2
        edges, corners = logits[:2].sigmoid().numpy()
        if len(logits) == 2:
            return Maps(edges, corners)
        return Maps(edges, corners, logits[2].unflatten(0, (2, -1)).softmax(dim=1).flatten(0, 1).numpy())
