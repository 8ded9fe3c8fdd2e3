"""Everything that can be worn, and who wears it. A person gets one item from each slot, in the slots' order."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from theodore_gen.people.figure import Occasion, Traits
from theodore_gen.people.wardrobe import accessories, bottoms, face, footwear, hair, headwear, outerwear, tops
from theodore_gen.people.wardrobe.fitting import Fitting
from theodore_gen.people.wardrobe.imported import Garment, wear
from theodore_gen.randomness import chance, pick_weighted

SETTINGS = ("home", "bed", "work", "school", "public")


class Item(NamedTuple):
    wear: Callable[[Fitting], None]
    often: tuple[float, float, float, float, float] | float
    """Its weight among the slot's items: one for all settings, or one for each of `SETTINGS`."""
    women: float = 0.5
    """The share of its wearers who are female."""
    ages: tuple[float, float] = (0, 200)
    replaces: tuple[str, ...] = ()
    """Later slots that stay empty under or over it."""
    long: bool = False
    """Not for those who will fall, lie or crouch."""
    on_back: bool = False
    """Not for those who will lean back."""
    warmth: float = 0.0
    """From -1, for summer only, to 1, for winter only."""

    def weight(self, traits: Traits, occasion: Occasion) -> float:
        in_the_way = (self.long and occasion.athletic) or (self.on_back and (occasion.leans_back or occasion.athletic))
        if in_the_way or not self.ages[0] <= traits.age < self.ages[1]:
            return 0.0
        often = self.often[SETTINGS.index(occasion.setting)] if isinstance(self.often, tuple) else self.often
        often *= math.exp(4 * self.warmth * (occasion.fashion.cold - 0.5))
        return often * (self.women if traits.sex == "female" else 1 - self.women)


def nothing(fit: Fitting) -> None:
    """Leaves a slot empty."""


_HOODED = ("coat", "outerwear", "headwear", "hair", "neckwear")
_OVER_A_HOOD = ("coat", "outerwear", "neckwear")
_SKIRTED = ("bottom", "coat")

SLOTS: dict[str, list[Item]] = {
    "top": [
        Item(tops.t_shirt, (9, 5, 6, 9, 8), warmth=-0.4),
        Item(tops.vest_top, (1, 1, 0.2, 0.3, 0.7), women=0.7, ages=(16, 60), warmth=-1),
        Item(tops.polo_shirt, (1.5, 0, 2, 2, 1.5), women=0.2, warmth=-0.5),
        Item(tops.shirt, (3, 0, 7, 3.5, 4), women=0.3),
        Item(tops.blouse, (2, 0, 3, 1.5, 2.5), women=1, ages=(12, 200)),
        Item(tops.sweater, (6, 0.3, 5, 5, 4), warmth=0.4),
        Item(tops.hoodie, (3, 0, 3.5, 5, 3), women=0.4, ages=(0, 60), replaces=_OVER_A_HOOD, warmth=0.3),
        Item(tops.hoodie_hood_up, (0.2, 0, 0.2, 0.5, 0.5), women=0.3, ages=(8, 40), replaces=_HOODED),
        Item(tops.dress, (1.5, 0, 1.3, 1, 1.8), women=1, replaces=_SKIRTED, long=True),
        Item(tops.pyjamas, (1, 10, 0, 0, 0), replaces=("bottom", "outerwear")),
        Item(tops.gown, (0.3, 4, 0, 0, 0), women=0.75, ages=(18, 200), replaces=(*_SKIRTED, "outerwear")),
        Item(tops.scrubs, (0.2, 0, 0.4, 0, 0.2), women=0.7, ages=(20, 65), replaces=("bottom", "outerwear")),
    ],
    "bottom": [
        Item(bottoms.jeans, (6, 0, 8, 10, 10), ages=(0, 78)),
        Item(bottoms.trousers, (6, 1, 10, 5, 7), women=0.42),
        Item(bottoms.joggers, (5, 5, 0.7, 3, 2)),
        Item(bottoms.leggings, (1.5, 1, 0.5, 1.5, 1.3), women=1, ages=(16, 65)),
        Item(
            bottoms.shorts, (2.5, 4, 0.7, 2, 2.5), women=0.35, ages=(0, 72), replaces=("coat", "outerwear"), warmth=-1
        ),
        Item(bottoms.knee_skirt, (1, 0, 1.5, 1.3, 1.2), women=1, replaces=("coat",), long=True),
        Item(bottoms.long_skirt, (1, 0, 0.7, 0.4, 1), women=1, ages=(14, 200), replaces=("coat",), long=True),
    ],
    "coat": [
        Item(nothing, 20),
        Item(outerwear.coat, (0.1, 0, 0.5, 0.4, 2), women=0.62, ages=(12, 200), replaces=("outerwear",), long=True),
        Item(outerwear.white_coat, (0, 0, 0.4, 0.1, 0.2), ages=(22, 68), replaces=("outerwear",), long=True),
        Item(outerwear.dressing_gown, (0.5, 1.5, 0, 0, 0), ages=(18, 200), replaces=("outerwear",), long=True),
    ],
    "outerwear": [
        Item(nothing, (30, 1, 20, 18, 13), warmth=-0.7),
        Item(outerwear.jacket, (1, 0, 5, 5, 6), warmth=0.2),
        Item(outerwear.padded_jacket, (0.3, 0, 2.5, 2.5, 3.5), warmth=0.8),
        Item(outerwear.parka_hood_up, (0, 0, 0.1, 0.1, 0.4), replaces=_HOODED[2:], warmth=1),
        Item(outerwear.blazer, (0.3, 0, 3.5, 0.7, 1.3), women=0.4, ages=(16, 200)),
        Item(outerwear.cardigan, (4, 0, 1.8, 1.3, 1.5), women=0.75),
        Item(outerwear.gilet, (0.5, 0, 0.8, 0.3, 0.9), women=0.35, ages=(16, 200)),
    ],
    "footwear": [
        Item(nothing, (2, 7, 0, 0, 0)),
        Item(footwear.trainers, (2, 0, 5, 8, 7)),
        Item(footwear.leather_shoes, (1.5, 0, 5, 2, 3)),
        Item(footwear.boots, (0.2, 0, 1.3, 1, 1.7), women=0.6),
        Item(footwear.slippers, (4, 0.7, 0.1, 0, 0.1)),
        Item(footwear.socks, (4, 3, 0, 0, 0)),
    ],
    "headwear": [
        Item(nothing, (60, 1, 36, 28, 19)),
        Item(headwear.cap, (0.5, 0, 1, 1.5, 2), women=0.25),
        Item(headwear.flat_cap, (0.2, 0, 0.1, 0, 0.7), women=0.1, ages=(45, 200)),
        Item(headwear.beanie, (0.4, 0, 0.6, 0.9, 1.3), women=0.45, warmth=0.7),
        Item(headwear.brimmed_hat, (0.1, 0, 0.1, 0.1, 0.7)),
        Item(headwear.headscarf, (0.8, 0, 0.9, 0.8, 0.8), women=1, ages=(13, 200), replaces=("hair", "neckwear")),
    ],
    "neckwear": [
        Item(nothing, (40, 1, 16, 22, 16)),
        Item(accessories.scarf, (0.5, 0, 0.6, 0.6, 1.4), women=0.7, warmth=0.8),
        Item(accessories.lanyard, (0, 0, 2.5, 0.8, 0.6), ages=(16, 68)),
    ],
    "hair": [
        Item(hair.buzz_cut, 2, women=0.04),
        Item(hair.short, 7, women=0.1),
        Item(hair.side_parting, 4.5, women=0.1),
        Item(hair.mop, 2, women=0.4),
        Item(hair.curly, 1.6, women=0.35),
        Item(hair.curly, 5, women=1, ages=(62, 200)),
        Item(hair.afro, 0.7, ages=(0, 60)),
        Item(hair.bob, 3, women=0.95),
        Item(hair.long, 4.5, women=0.95, ages=(0, 66)),
        Item(hair.long_curly, 1.2, women=0.92, ages=(0, 66)),
        Item(hair.ponytail, 3.5, women=0.94, ages=(0, 66)),
        Item(hair.bun, 2, women=0.93),
        Item(hair.braids, 0.9, women=0.92, ages=(0, 55)),
        Item(hair.receding, 3, women=0, ages=(30, 200)),
        Item(hair.bald_with_fringe, 3, women=0, ages=(45, 200)),
        Item(nothing, 0.7, women=0.02, ages=(25, 200)),
    ],
    "beard": [Item(nothing, 7), Item(face.beard, 1, women=0, ages=(19, 200))],
    "mask": [Item(nothing, (60, 1, 16, 20, 10)), Item(face.face_mask, (1, 0, 1, 1, 1))],
    "glasses": [
        Item(nothing, 7),
        Item(face.glasses, (2, 0, 3, 2, 2)),
        Item(face.glasses, (4, 0, 4, 4, 4), ages=(50, 200)),
    ],
    "bag": [
        Item(nothing, (60, 1, 12, 6, 6)),
        Item(accessories.backpack, (1, 0, 1.5, 3, 2), women=0.42, ages=(5, 70), on_back=True),
        Item(accessories.shoulder_bag, (0.7, 0, 1, 0.8, 2), women=0.75, ages=(13, 200), on_back=True),
    ],
}


_IMPORTED_AS: dict[str, tuple[str, float, tuple[str, ...]]] = {
    "outfit": ("top", 0.5, ("bottom", "coat", "outerwear")),
    "top": ("top", 0.5, ("coat", "outerwear")),
    "bottom": ("bottom", 0.5, ("coat", "outerwear")),
    "outerwear": ("outerwear", 0.3, ()),
    "footwear": ("footwear", 0.5, ()),
    "headwear": ("headwear", 0.12, ()),
    "hair": ("hair", 0.5, ()),
}
"""For each use of an imported garment: its slot, the most people who wear such garments, and the slots it replaces."""
_MOST_FOR_ONE_GARMENT = 0.25


def _imported(fit: Fitting, slot: str, garments: Sequence[Garment]) -> Item | None:
    """Now and then, one of the user's garments that suits the slot and the person."""
    occasion, weights, items, share = fit.occasion, {}, {}, 0.0
    if occasion.setting == "bed" and slot != "hair":
        return None
    for garment in garments:
        its_slot, most, replaces = _IMPORTED_AS[garment.use]
        if its_slot == slot and not (slot == "hair" and fit.hat_edge):
            item = Item(functools.partial(wear, garment=garment), 1, garment.women, (0, 200), replaces, garment.skirted)
            if weight := item.weight(fit.traits, occasion):
                items[garment], weights[garment], share = item, weight, most
    if items and chance(fit.rng, min(share, _MOST_FOR_ONE_GARMENT * len(items))):
        return items[pick_weighted(fit.rng, weights)]
    return None


def dress(fit: Fitting, garments: Sequence[Garment] = ()) -> None:
    """`garments` are the user's, which only the default body can wear."""
    face.features(fit)
    replaced: set[str] = set()
    for slot, items in SLOTS.items():
        if slot not in replaced:
            weights = {index: item.weight(fit.traits, fit.occasion) for index, item in enumerate(items)}
            item = _imported(fit, slot, garments) or items[pick_weighted(fit.rng, weights)]
            item.wear(fit)
            replaced.update(item.replaces)
