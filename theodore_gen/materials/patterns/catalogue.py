"""Every pattern. A new one is a painter and one line in the `PATTERNS` of its family."""

from theodore_gen.materials.patterns import cloth, masonry, office, packaging, posters, rugs, scenery, surfaces, timber

PATTERNS = tuple(
    pattern
    for family in (timber, masonry, surfaces, cloth, rugs, scenery, posters, office, packaging)
    for pattern in family.PATTERNS
)
