"""What a surface can be made of, apart from its pattern."""

from dataclasses import dataclass

from theodore_gen.materials import colours
from theodore_gen.materials.colours import Swatches


@dataclass(frozen=True)
class Category:
    swatches: Swatches
    gloss: tuple[float, float] = (0.0, 0.0)
    infrared_lift: float = 0.3
    accent: float = 0.0
    """The chance of taking one of the scene's accent colours."""
    unpatterned: float = 0.0
    """The chance of one even colour."""
    pool: int = 2
    """How many materials a scene shares among its furniture."""
    photo_size: float = 1.0
    """The metres that a user's photograph covers."""
    emission: float = 0.0
    casts_shadow: bool = True


CATEGORIES = {
    "wood": Category(colours.WOODS, (0.1, 0.45), 0.5),
    "wood_floor": Category(colours.WOODS, (0.15, 0.55), 0.5, pool=1, photo_size=2.0),
    "tile": Category(colours.TILES, (0.25, 0.8), 0.15, pool=1, photo_size=2.0),
    "carpet": Category(colours.CARPETS, infrared_lift=0.6, pool=1, photo_size=2.0),
    "vinyl": Category(colours.VINYLS, (0.2, 0.65), pool=1, photo_size=2.0),
    "concrete": Category(colours.CONCRETES, (0.0, 0.4), 0.05, pool=1, photo_size=3.0),
    "stone": Category(colours.STONES, (0.3, 0.85), 0.05, pool=1, photo_size=2.0),
    "brick": Category(colours.BRICKS, infrared_lift=0.2, pool=1, photo_size=2.0),
    "plaster": Category(colours.WALLS, (0.0, 0.08), accent=0.01, pool=1, photo_size=2.0),
    "wallpaper": Category(colours.WALLPAPERS, (0.0, 0.1), 0.5, pool=1),
    "ceiling": Category(colours.CEILINGS, infrared_lift=0.1, pool=1, photo_size=2.4),
    "paint": Category(colours.PAINTS, (0.1, 0.45), accent=0.08, unpatterned=0.6),
    "laminate": Category(colours.LAMINATES, (0.15, 0.45), 0.2, accent=0.03, unpatterned=0.3),
    "plastic": Category(colours.PLASTICS, (0.15, 0.5), 0.2, accent=0.14, unpatterned=0.7, pool=3),
    "metal": Category(colours.METALS, (0.4, 0.85), 0.0, unpatterned=0.6),
    "glass": Category(colours.GLASSES, (0.9, 1.0), 0.0, unpatterned=0.5, pool=1, casts_shadow=False),
    "ceramic": Category(colours.CERAMICS, (0.5, 0.9), 0.2, accent=0.08, unpatterned=0.7),
    "fabric": Category(colours.UPHOLSTERY, infrared_lift=0.7, accent=0.2, photo_size=0.5),
    "leather": Category(colours.LEATHERS, (0.2, 0.45), 0.35, accent=0.04, pool=1, photo_size=0.5),
    "wicker": Category(colours.WICKERS, (0.05, 0.2), 0.5, pool=1, photo_size=0.4),
    "rug": Category(colours.RUGS, infrared_lift=0.7, accent=0.12, photo_size=2.0),
    "curtain": Category(colours.CURTAINS, infrared_lift=0.75, accent=0.15, pool=1),
    "bedding": Category(colours.BEDDING, infrared_lift=0.8, accent=0.1),
    "cardboard": Category(colours.CARDBOARDS, (0.0, 0.08), 0.5, photo_size=0.6),
    "paper": Category(colours.PAPERS, (0.0, 0.1), 0.6, unpatterned=0.6, photo_size=0.3),
    "foliage": Category(colours.LEAVES, (0.1, 0.4), 0.95, photo_size=0.4),
    "soil": Category(colours.SOILS, infrared_lift=0.15, pool=1, photo_size=0.4),
    "skin": Category(colours.SKINS, (0.12, 0.25), 0.55, photo_size=0.5),
    "hair": Category(colours.HAIRS, (0.1, 0.3), 0.2, photo_size=0.25),
    "cloth": Category(colours.CLOTHES, (0.0, 0.06), 0.8, photo_size=0.5),
    "padding": Category(colours.CLOTHES, (0.1, 0.35), 0.7, photo_size=0.5),
    "knit": Category(colours.CLOTHES, infrared_lift=0.8, photo_size=0.5),
    "denim": Category(colours.DENIMS, infrared_lift=0.65, photo_size=0.5),
    "print": Category(colours.CLOTHES, infrared_lift=0.8, photo_size=0.5),
    "picture": Category(colours.RUGS, (0.1, 0.7), 0.5),
    "poster": Category(colours.PACKETS, (0.1, 0.5), 0.6),
    "advert": Category(colours.PACKETS, (0.1, 0.5), 0.6),
    "screen": Category(colours.ACCENTS, (0.4, 0.7), 0.0, emission=1.0),
    "page": Category(colours.PAPERS, (0.0, 0.1)),
    "keyboard": Category(colours.KEYS, (0.1, 0.3), 0.1),
    "whiteboard": Category(colours.LIGHTS, (0.6, 0.85)),
    "view": Category(colours.LIGHTS, infrared_lift=0.0, pool=1, emission=4.0, casts_shadow=False),
    "label": Category(colours.PACKETS, (0.15, 0.5), 0.6),
    "books": Category(colours.ACCENTS, (0.05, 0.25), 0.5, pool=3),
    "goods": Category(colours.PACKETS, (0.15, 0.45), 0.6, pool=4),
}
