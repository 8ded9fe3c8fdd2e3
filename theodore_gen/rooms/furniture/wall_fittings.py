"""What is screwed to walls. The back is at y = 0."""

from theodore_gen.rooms.furniture.casework import mark_stations, mark_top, open_case
from theodore_gen.rooms.furniture.contents import Shelf, fill_with_books
from theodore_gen.rooms.furniture.kit import DARK_GREY, GREY, WHITE, Kit
from theodore_gen.rooms.furniture.members import GAP, around, beam, block, ends, front_face, middles, pipe, rod
from theodore_gen.scene.anchors import Hook
from theodore_gen.scene.material import Material, plain

HOOK_PITCH = 0.22


def _valve_and_brackets(kit: Kit, width: float, height: float) -> None:
    kit.add(
        rod((width / 2 - 0.01, 0.07, height - 0.06), (width / 2 + 0.08, 0.07, height - 0.06), 0.022, WHITE, sides=6)
    )
    kit.pair(block(around(0.3 * width, 0.04), (0, 0.05), (0.1, height - 0.1), GREY))


def panel_radiator(kit: Kit) -> None:
    width, height = kit.width(0.7, 1.5) - 0.08, kit.between(0.45, 0.62)
    kit.add(
        block(width, (0.03, 0.11), (0, height), WHITE), block(width - 0.04, (0.05, 0.09), (height, height + GAP), GREY)
    )
    rib = block(0.03, (0.11, 0.118), (0.03, height - 0.03), WHITE)
    kit.add(*(rib.moved(x) for x in middles(width - 0.04, int(width / 0.07))))
    _valve_and_brackets(kit, width, height)


def column_radiator(kit: Kit) -> None:
    width, height = kit.width(0.6, 1.3) - 0.08, kit.between(0.5, 0.68)
    column = block(0.034, (0.03, 0.14), (0, height), WHITE)
    kit.add(*(column.moved(x) for x in middles(width + 0.026, int(width / 0.06))))
    kit.add(*(block(width - 0.01, (0.04, 0.1), around(level, 0.04), WHITE) for level in (0.11, height - 0.11)))
    _valve_and_brackets(kit, width, height)


def _writing_board(kit: Kit, face: Material, frame: Material, fit_texture: bool) -> None:
    width, height = kit.width(1.2, 2.4), kit.between(0.9, 1.2)
    kit.add(block(width, (0, 0.02), (0, height), frame))
    kit.add(front_face(width - 0.04, 0.02 + GAP, (0.02, height - 0.02), face, fit_texture))
    kit.add(block(width * kit.pick(0.3, 0.96), (0.02, 0.075), (0.004, 0.016), frame))
    kit.add(block(around(kit.between(-0.1, 0.1), 0.12), (0.028, 0.07), (0.016, 0.045), DARK_GREY))
    mark_stations(kit, width, 0.02, (1.1, 1.75), "work", distance=0.42)


def marker_board(kit: Kit) -> None:
    _writing_board(kit, kit.fresh(whiteboard=1), kit.pick(GREY, GREY, DARK_GREY), fit_texture=True)


def chalkboard(kit: Kit) -> None:
    slate = plain(kit.pick((0.025, 0.07, 0.045), (0.03, 0.033, 0.035)), gloss=0.1)
    _writing_board(kit, slate, kit.pick(GREY, kit.wood()), fit_texture=False)


def _hook_rail(kit: Kit, width: float, board: Material) -> None:
    kit.add(block(width, (0, 0.018), (0, 0.1), board))
    hook = pipe([(0, 0.015, 0.04), (0, 0.055, 0.04), (0, 0.07, 0.075)], 0.007, kit.metal())
    for x in middles(width, max(1, int(width / HOOK_PITCH))):
        kit.add(hook.moved(x))
        kit.mark(Hook((x, 0.03, 0.047)))


def hook_rail(kit: Kit) -> None:
    _hook_rail(kit, kit.width(0.5, 1.1), kit.wood())


def hat_shelf_rail(kit: Kit) -> None:
    width, wood = kit.width(0.6, 1.1), kit.wood()
    _hook_rail(kit, width, wood)
    kit.add(block(width, (0, 0.018), (0.1, 0.16), wood), block(width, (0, 0.2), (0.16, 0.18), wood))
    mark_top(kit, width, (0, 0.2), 0.18, headroom=0.3)


def board_shelf(kit: Kit) -> None:
    """One board, floating or on brackets."""
    width, y, board = kit.width(0.6, 1.3), (0.0, kit.depth(0.2, 0.27)), kit.board()
    under = kit.pick(0.0, 0.15)
    top = under + (0.022 if under else 0.045)
    kit.add(block(width, y, (under, top), board))
    if under:
        x = width / 2 - 0.1
        kit.pair(beam((x, 0.012, 0.01), (x, y[1] - 0.04, under), 0.02, 0.015, kit.metal()))
    fill_with_books(kit, [Shelf(ends(width - 0.02), y, (top, top + 0.35))], fullness=0.35)


def box_shelf(kit: Kit) -> None:
    width, y, height = kit.width(0.6, 1.2), (0.0, kit.depth(0.2, 0.28)), kit.between(0.3, 0.38)
    cells = open_case(kit, width, y, (0, height), kit.board(), 1, max(1, round(width / 0.4)))
    fill_with_books(kit, [Shelf(x, y, z) for x, z in cells], fullness=0.6)
    mark_top(kit, width - 0.04, y, height - 0.003, headroom=0.3)
