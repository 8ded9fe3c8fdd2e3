"""The register of furniture: a new build is one function and its entry here."""

from typing import Literal, NamedTuple

from theodore_gen.rooms.furniture import (
    appliances,
    armchairs,
    beds,
    benches,
    cabinets,
    ceiling_lamps,
    counters,
    desks,
    factory_chairs,
    kitchen,
    lamps,
    office_chairs,
    screens,
    shelving,
    sofas,
    stools,
    tables,
    walkers,
    wall_fittings,
    wheeled,
    wooden_chairs,
)
from theodore_gen.rooms.furniture.kit import Builder

Mount = Literal["floor", "wall", "ceiling"]


class Kind(NamedTuple):
    class_name: str
    builders: dict[Builder, float]
    """Each with how often it occurs."""
    mount: Mount = "floor"
    """What it is fixed to. Things that stand on furniture count as "floor"."""


FURNITURE: dict[str, Kind] = {
    "dining_chair": Kind(
        "chair",
        {
            wooden_chairs.ladder_back_chair: 1,
            wooden_chairs.slat_back_chair: 1,
            wooden_chairs.cross_back_chair: 1,
            wooden_chairs.panel_back_chair: 1,
            wooden_chairs.padded_frame_chair: 1,
            wooden_chairs.spindle_chair: 1,
            wooden_chairs.bentwood_chair: 1,
            wooden_chairs.round_back_chair: 1,
            wooden_chairs.upholstered_chair: 1,
            factory_chairs.cantilever_chair: 1,
            factory_chairs.shell_chair: 1,
            factory_chairs.bucket_chair: 1,
            factory_chairs.stacking_chair: 0.5,
        },
    ),
    "office_chair": Kind(
        "chair",
        {
            office_chairs.task_chair: 4,
            office_chairs.typist_chair: 2,
            office_chairs.mesh_chair: 3,
            office_chairs.executive_chair: 2,
            office_chairs.racing_chair: 0.5,
            office_chairs.swivel_shell_chair: 1,
        },
    ),
    "school_chair": Kind(
        "chair",
        {
            factory_chairs.plywood_chair: 1,
            factory_chairs.skid_chair: 1,
            factory_chairs.stacking_shell_chair: 1,
            factory_chairs.stacking_chair: 1,
        },
    ),
    "folding_chair": Kind(
        "chair",
        {
            factory_chairs.steel_folding_chair: 1,
            factory_chairs.slatted_folding_chair: 1,
            factory_chairs.directors_chair: 0.3,
        },
    ),
    "plastic_chair": Kind(
        "chair",
        {
            factory_chairs.monobloc_chair: 1,
            factory_chairs.bistro_chair: 1,
            factory_chairs.stacking_shell_chair: 1,
            factory_chairs.shell_chair: 1,
        },
    ),
    "stool": Kind("chair", {stools.round_stool: 1, stools.square_stool: 1, stools.rolling_stool: 1}),
    "bar_stool": Kind(
        "chair",
        {stools.round_bar_stool: 1, stools.square_bar_stool: 1, stools.column_bar_stool: 1, stools.backed_bar_stool: 1},
    ),
    "bench": Kind("furniture", {benches.plank_bench: 1, benches.padded_bench: 1, benches.slatted_bench: 1}),
    "waiting_seats": Kind("chair", {benches.shell_row: 1, benches.padded_row: 1}),
    "armchair": Kind(
        "armchair",
        {
            armchairs.club_chair: 1,
            armchairs.cube_chair: 1,
            armchairs.wing_chair: 1,
            armchairs.recliner: 1,
            armchairs.tub_chair: 1,
            armchairs.cocktail_chair: 1,
            armchairs.wicker_chair: 1,
            armchairs.wooden_armchair: 2,
            armchairs.cantilever_armchair: 1,
            armchairs.swivel_recliner: 1,
            armchairs.steel_lounge_chair: 1,
            armchairs.slipper_chair: 0.5,
            armchairs.rocking_chair: 0.5,
        },
    ),
    "pouf": Kind("furniture", {stools.drum_pouf: 1, stools.cube_pouf: 1, stools.footstool: 1}),
    "sofa": Kind(
        "sofa",
        {
            sofas.box_sofa: 2,
            sofas.roll_arm_sofa: 1,
            sofas.high_back_sofa: 1,
            sofas.wood_frame_sofa: 1,
            sofas.armless_sofa: 1,
        },
    ),
    "corner_sofa": Kind("sofa", {sofas.chaise_sofa: 1, sofas.sectional_sofa: 1}),
    "bed": Kind("bed", {beds.panel_bed: 1, beds.upholstered_bed: 1, beds.spindle_bed: 1, beds.platform_bed: 1}),
    "single_bed": Kind(
        "bed",
        {
            beds.single_panel_bed: 1,
            beds.single_upholstered_bed: 1,
            beds.single_spindle_bed: 1,
            beds.single_platform_bed: 1,
        },
    ),
    "care_bed": Kind("bed", {beds.nursing_bed: 1, beds.hospital_bed: 1}),
    "dining_table": Kind(
        "table",
        {
            tables.wooden_table: 2,
            tables.farmhouse_table: 1,
            tables.trestle_table: 1,
            tables.canteen_table: 1,
            tables.glass_table: 1,
            tables.oval_table: 1,
            tables.clothed_table: 1,
            tables.folding_table: 0.5,
            tables.extending_table: 1,
        },
    ),
    "round_table": Kind(
        "table", {tables.round_pedestal_table: 1, tables.round_legged_table: 1, tables.round_clothed_table: 1}
    ),
    "coffee_table": Kind(
        "table",
        {
            tables.shelf_coffee_table: 1,
            tables.light_coffee_table: 1,
            tables.oval_coffee_table: 1,
            tables.block_coffee_table: 1,
            tables.tiled_coffee_table: 1,
        },
    ),
    "side_table": Kind(
        "table",
        {
            tables.square_side_table: 1,
            tables.round_side_table: 1,
            tables.drum_side_table: 0.5,
            tables.cantilever_side_table: 0.5,
        },
    ),
    "desk": Kind(
        "table",
        {
            desks.office_desk: 2,
            desks.pedestal_desk: 1,
            desks.writing_table: 1,
            desks.screened_desk: 1,
            desks.hutch_desk: 0.4,
        },
    ),
    "school_desk": Kind("table", {desks.four_leg_school_desk: 1, desks.skid_school_desk: 1}),
    "meeting_table": Kind("table", {tables.boardroom_table: 1, tables.conference_table: 1, tables.joined_tables: 1}),
    "display_table": Kind("table", {shelving.wares_table: 1, shelving.stepped_display: 1}),
    "nightstand": Kind(
        "furniture", {cabinets.drawer_nightstand: 1, cabinets.cupboard_nightstand: 1, cabinets.open_nightstand: 1}
    ),
    "tv_stand": Kind("furniture", {cabinets.lowboard: 1, cabinets.media_bench: 1, cabinets.open_tv_stand: 1}),
    "sideboard": Kind("furniture", {cabinets.buffet: 1, cabinets.credenza: 1}),
    "dresser": Kind("furniture", {cabinets.chest_of_drawers: 1, cabinets.double_dresser: 1}),
    "wardrobe": Kind("furniture", {cabinets.hinged_wardrobe: 1, cabinets.sliding_wardrobe: 1}),
    "bookcase": Kind("furniture", {shelving.tall_bookcase: 2, shelving.cube_bookcase: 1, shelving.post_bookcase: 1}),
    "filing_cabinet": Kind("furniture", {cabinets.steel_filing_cabinet: 1, cabinets.office_cupboard: 1}),
    "lockers": Kind("furniture", {cabinets.tall_lockers: 1, cabinets.box_lockers: 1}),
    "shop_shelf": Kind(
        "furniture", {shelving.steel_shop_shelf: 3, shelving.cased_shop_shelf: 1, shelving.stockroom_rack: 1}
    ),
    "shop_gondola": Kind("furniture", {shelving.open_gondola: 2, shelving.low_gondola: 1}),
    "clothes_rack": Kind("furniture", {shelving.straight_clothes_rack: 3, shelving.round_clothes_rack: 1}),
    "kitchen_counter": Kind("furniture", {kitchen.fitted_kitchen: 1, kitchen.splashback_kitchen: 1}),
    "kitchen_island": Kind("furniture", {kitchen.cooking_island: 1, kitchen.breakfast_island: 1}),
    "wall_cabinets": Kind("furniture", {kitchen.closed_wall_cabinets: 1, kitchen.half_open_wall_cabinets: 1}, "wall"),
    "reception_counter": Kind("furniture", {counters.reception_desk: 1, counters.standing_counter: 1}),
    "checkout": Kind("furniture", {counters.belt_checkout: 1, counters.shop_counter: 1}),
    "partition": Kind("furniture", {counters.cloth_partition: 1, counters.framed_partition: 1}),
    "lectern": Kind("furniture", {counters.box_lectern: 1, counters.column_lectern: 1}),
    "copier": Kind("furniture", {appliances.floor_copier: 1, appliances.copier_on_cupboard: 1}),
    "vending_machine": Kind("furniture", {appliances.snack_machine: 1, appliances.coffee_machine: 1}),
    "radiator": Kind("furniture", {wall_fittings.panel_radiator: 1, wall_fittings.column_radiator: 1}, "wall"),
    "whiteboard": Kind("furniture", {wall_fittings.marker_board: 4, wall_fittings.chalkboard: 1}, "wall"),
    "coat_rail": Kind("furniture", {wall_fittings.hook_rail: 1, wall_fittings.hat_shelf_rail: 1}, "wall"),
    "wall_shelf": Kind("furniture", {wall_fittings.board_shelf: 1, wall_fittings.box_shelf: 1}, "wall"),
    "fridge": Kind(
        "fridge",
        {
            appliances.fridge_freezer: 4,
            appliances.side_by_side_fridge: 1,
            appliances.retro_fridge: 1,
            appliances.table_fridge: 1,
        },
    ),
    "display_fridge": Kind(
        "fridge", {appliances.drinks_cooler: 2, appliances.open_chiller: 2, appliances.chest_freezer: 1}
    ),
    "tv": Kind("tv", {screens.slim_tv: 3, screens.pedestal_tv: 3, screens.tube_tv: 1}),
    "wall_tv": Kind("tv", {screens.flush_wall_tv: 2, screens.tilted_wall_tv: 1}, "wall"),
    "monitor": Kind(
        "tv", {screens.wide_monitor: 5, screens.square_monitor: 2, screens.all_in_one: 1, screens.curved_monitor: 1}
    ),
    "floor_lamp": Kind(
        "lamp",
        {
            lamps.standard_lamp: 1,
            lamps.tripod_lamp: 1,
            lamps.uplighter: 1,
            lamps.reading_lamp: 1,
            lamps.paper_column_lamp: 1,
        },
    ),
    "table_lamp": Kind("lamp", {lamps.vase_lamp: 1, lamps.stick_lamp: 1, lamps.globe_lamp: 1}),
    "desk_lamp": Kind("lamp", {lamps.jointed_desk_lamp: 1, lamps.bar_desk_lamp: 1}),
    "wall_lamp": Kind("lamp", {lamps.shaded_sconce: 1, lamps.globe_sconce: 1, lamps.box_sconce: 1}, "wall"),
    "pendant_lamp": Kind(
        "lamp",
        {
            ceiling_lamps.dome_pendant: 1,
            ceiling_lamps.drum_pendant: 1,
            ceiling_lamps.lantern_pendant: 1,
            ceiling_lamps.chandelier: 1,
        },
        "ceiling",
    ),
    "ceiling_lamp": Kind("lamp", {ceiling_lamps.flush_dome: 1, ceiling_lamps.flush_square: 1}, "ceiling"),
    "ceiling_panel": Kind(
        "lamp", {ceiling_lamps.led_panel: 1, ceiling_lamps.louvred_troffer: 1, ceiling_lamps.tube_batten: 1}, "ceiling"
    ),
    "spot_lamp": Kind("lamp", {ceiling_lamps.recessed_spot: 1, ceiling_lamps.can_spot: 1}, "ceiling"),
    "wheeled_walker": Kind(
        "wheeled_walker",
        {
            walkers.steel_rollator: 3,
            walkers.padded_rollator: 2,
            walkers.folding_rollator: 3,
            walkers.three_wheel_rollator: 1,
            walkers.indoor_rollator: 1,
            walkers.two_wheel_frame: 1,
        },
    ),
    "trolley": Kind("furniture", {wheeled.shopping_trolley: 3, wheeled.service_trolley: 1}),
    "pushchair": Kind("furniture", {wheeled.buggy: 1, wheeled.pram: 1}),
    "wheelchair": Kind("chair", {wheeled.manual_wheelchair: 3, wheeled.transport_wheelchair: 1}),
}
