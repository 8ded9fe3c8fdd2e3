"""The materials of one scene."""

from theodore_gen.errors import TheodoreError
from theodore_gen.materials.categories import CATEGORIES, Category
from theodore_gen.materials.colours import ACCENTS, shaded
from theodore_gen.materials.inks import INKS, with_mean
from theodore_gen.materials.library import Photo, texture_library
from theodore_gen.randomness import Rng, chance, pick, pick_weighted
from theodore_gen.scene.library import NO_ASSETS, Library
from theodore_gen.scene.material import BLACK, PHOTO_PALETTE, Colour, Material

PHOTO_SHARE = 0.5
"""How often a category for which the user gave photographs shows one of them."""


def _category(name: str) -> Category:
    if name not in CATEGORIES:
        raise TheodoreError(f"There is no category of textures called {name!r}. Use one of: {', '.join(CATEGORIES)}.")
    return CATEGORIES[name]


class Finishes:
    """Draws materials by category. Its accent colours and its shared materials make a scene's things match."""

    def __init__(self, rng: Rng, library: Library = NO_ASSETS) -> None:
        self._rng = rng
        self._photos: dict[str, list[Photo]] = {}
        for photo in library.of(Photo):
            self._photos.setdefault(photo.category, []).append(photo)
        self._library = texture_library()
        leading = ACCENTS.draw(rng)
        self._accents = (leading, leading, ACCENTS.draw(rng))
        self._colourfulness = 0.3 + 1.4 * rng.random()
        self._pools: dict[tuple[str, int], Material] = {}

    def colour(self, category: str) -> Colour:
        """A colour that such a thing may have in this scene."""
        kind = _category(category)
        if chance(self._rng, kind.accent * self._colourfulness):
            return shaded(pick(self._rng, self._accents), 0.8 + 0.4 * self._rng.random())
        return kind.swatches.draw(self._rng)

    def draw(self, category: str, colour: Colour | None = None) -> Material:
        """A fresh material of the category. With `colour`, that is about its mean colour."""
        kind, rng = _category(category), self._rng
        main = self.colour(category) if colour is None else colour
        photos = self._photos.get(category)
        sample = None
        if photos and chance(rng, PHOTO_SHARE):
            sample, palette = pick(rng, photos).sample(), PHOTO_PALETTE
        elif chance(rng, kind.unpatterned):
            palette = (main, BLACK, BLACK)
        else:
            sample = pick_weighted(rng, self._library[category])
            palette = INKS[sample.inks](rng, main)
        if sample and colour is not None:
            palette = with_mean(palette, sample.mean_weights, colour)
        return Material(
            palette,
            texture=sample.texture if sample else None,
            tile_size=sample.tile_size * (0.88 + 0.24 * rng.random()) if sample else 1.0,
            gloss=kind.gloss[0] + (kind.gloss[1] - kind.gloss[0]) * rng.random(),
            emission=kind.emission,
            casts_shadow=kind.casts_shadow,
            infrared_lift=min(kind.infrared_lift * (0.75 + 0.4 * rng.random()), 1.0),
        )

    def shared(self, category: str) -> Material:
        """One of the few materials of the category that recur in this scene; the first is the most common."""
        key = category, int(_category(category).pool * self._rng.random() ** 2)
        if key not in self._pools:
            self._pools[key] = self.draw(category)
        return self._pools[key]
