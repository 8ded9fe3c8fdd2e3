from theodore_gen.rooms.bulk import Bulk
from theodore_gen.scene.anchors import Placement
from theodore_gen.scene.material import plain
from theodore_gen.scene.piece import Piece
from theodore_gen.scene.shapes import flat_polygon


def test_two_sheets_cannot_share_a_place():
    sheet = flat_polygon([(0, 0), (0.2, 0), (0.2, 0.3), (0, 0.3)], plain((0.8, 0.8, 0.8)), z=0.002)
    bulk = Bulk(Piece("decoration", "papers", sheet))
    first, overlapping, apart = (bulk.footprints(Placement((x, 0, 0.7)))[0] for x in (0, 0.1, 0.3))
    assert first.overlaps(overlapping)
    assert not first.overlaps(apart)
