"""What cheap cameras, dark rooms and video codecs do to a picture, beyond what the generator's sensor draws."""

import cv2
import numpy as np

from theodore_gen.arrays import Array, Bytes


def degrade(picture: Bytes, random: np.random.Generator) -> Bytes:
    result: Array = cv2.transform(picture, _colour_mix(random))
    result = cv2.LUT(result, _tone_curves(random))
    height, width = result.shape[:2]
    if random.random() < 0.4:
        scale = random.uniform(0.45, 0.9)
        result = cv2.resize(result, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    if random.random() < 0.25:
        noise = random.standard_normal((*result.shape[:2], 1), np.float32) * random.uniform(1, 7)
        result = (result + noise).clip(0, 255).astype(np.uint8)
    if random.random() < 0.5:
        coded = cv2.imencode(".jpg", result, (cv2.IMWRITE_JPEG_QUALITY, int(random.integers(25, 85))))[1]
        result = np.asarray(cv2.imdecode(coded, cv2.IMREAD_COLOR))
    return np.asarray(cv2.resize(result, (width, height), interpolation=cv2.INTER_LINEAR), np.uint8)


def _colour_mix(random: np.random.Generator) -> Array:
    saturation = 0.0 if random.random() < 0.06 else random.uniform(0.5, 1.4)
    return saturation * np.eye(3) + (1 - saturation) * np.array([[0.3, 0.59, 0.11]])


def _tone_curves(random: np.random.Generator) -> Bytes:
    """(256, 1, 3). A raised black point turns dark clothes into flat shapes, as many cameras do."""
    black = random.uniform(0, 0.2) if random.random() < 0.4 else random.uniform(-0.08, 0.03)
    levels = ((np.linspace(0, 1, 256)[:, None, None] - black) / (1 - black)).clip(0)
    gains = np.exp(random.normal(0, 0.15) + random.normal(0, 0.07, 3))
    return (255 * levels ** np.exp(random.normal(0.05, 0.25)) * gains).clip(0, 255).astype(np.uint8)
