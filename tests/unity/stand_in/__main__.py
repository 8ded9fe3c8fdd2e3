"""python -m tests.unity.stand_in [--fault NAME] [--after FRAMES] -batchmode -logFile - --mlagents-port PORT"""

import argparse
import functools
import os
import re
import signal
import struct
import sys
import time

import numpy as np

from tests.unity.stand_in.academy import Academy
from tests.unity.stand_in.fisheye import FisheyeCamera
from tests.unity.stand_in.requests import read_request
from tests.unity.stand_in.shaders import ASSETS, new_context
from tests.unity.stand_in.stage import Stage

_WIRE = (ASSETS / "Scripts" / "Core" / "Wire.cs").read_text()
_VERSION, _CHANNEL = int(re.search(r"Version = (\d+)", _WIRE)[1]), re.search(r'Guid\("(.+)"\)', _WIRE)[1]

_SPOILERS = {
    "blank": np.zeros_like,
    "grey": lambda pixels: np.full_like(pixels, 0.8),
    "black": lambda pixels: pixels * np.float16([0, 0, 0, 1]),
    "flipped": np.flipud,
    "short": lambda pixels: pixels[1:],
    "gamma": lambda pixels: pixels ** np.float16([1 / 2.2] * 3 + [1]),
}


def hang():
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    print("Stuck", flush=True)
    time.sleep(3600)


class Player:
    def __init__(self, options):
        self._options, self._frames, self._last = options, 0, None
        self._context = new_context()
        self._context.gc_mode = "auto"
        self._stage = Stage(self._context)
        self.table, self.pattern = self._stage.table, self._stage.pattern

    def describe(self):
        return f"A stand-in, OpenGL on {self._context.info['GL_RENDERER']}".encode()

    def lens(self, rays, face_size):
        self._fisheye = FisheyeCamera(self._context, rays, face_size)

    def mesh(self, moving, vertices, tags, *rest):
        flip = np.float32([1, -1 if self._options.fault == "flipped_textures" else 1, 1, 1])
        self._stage.mesh(moving, vertices, tags * flip, *rest)

    def frame(self, position, axes, shadow_count, constants, moving_vertices):
        fault = self._options.fault if self._frames >= self._options.after else None
        self._frames += 1
        if fault == "dies":
            print("Segmentation fault in the driver", flush=True)
            os.kill(os.getpid(), signal.SIGKILL)
        if fault == "hangs":
            hang()
        if fault == "throws":
            raise MemoryError("no room for the faces")
        self._stage.pose(moving_vertices)
        self._stage.light(0 if fault == "no_shadows" else shadow_count, constants)
        if fault != "stale":
            self._last = self._fisheye.film(position, axes, self._stage.draw)
        return _SPOILERS.get(fault, np.asarray)(self._last).tobytes()


def reply_to(request, number, version, player):
    try:
        name, arguments = read_request(request)
        failed, body = 0, getattr(player(), name)(*arguments) or b""
    except Exception as error:
        failed, body = 1, f"{type(error).__name__}: {error}".encode()
    return struct.pack("<3i", version, number, failed) + body


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--fault")
    parser.add_argument("--after", type=int, default=0)
    parser.add_argument("-batchmode", action="store_true", required=True)
    parser.add_argument("-logFile", choices=["-"], required=True)
    parser.add_argument("--mlagents-port", type=int, required=True)
    options = parser.parse_args()
    print("Stand-in starts", flush=True)
    if options.fault == "no_display":
        sys.exit("Cannot open the display")
    if options.fault == "never_connects":
        hang()
    academy = Academy(options.mlagents_port, _CHANNEL, "2.0.0" if options.fault == "other_ml_agents" else "1.5.0")
    if options.fault == "signs_off":
        academy.sign_off()
    player = functools.cache(lambda: Player(options))
    request = bytearray()
    while True:
        replies = []
        for chunk in academy.received if options.fault != "deaf" else []:
            _, number, length = struct.unpack_from("<3i", chunk)
            request += chunk[12:]
            if len(request) == length:
                replies.append(reply_to(request, number, _VERSION + (options.fault == "other_version"), player))
                request = bytearray()
        if replies and options.fault == "late":
            academy.step([])
        academy.step(replies)


main()
