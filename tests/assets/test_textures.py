import io

import numpy as np
import pytest
from PIL import Image

from tests.assets.model_files import flat, items, look, picture, save, zipped
from theodore_gen.assets.pictures import decode_picture
from theodore_gen.materials.library import Photo
from theodore_gen.scene.material import srgb


def names(folder, *files):
    for number, name in enumerate(files):
        save(folder / name, flat(10 * number, 80, 40))
    return sorted(asset.name.rpartition("/")[2] for asset in look(folder).assets)


def test_of_a_poly_haven_set_only_the_colour_is_taken(tmp_path):
    maps = ("diff", "nor_gl", "nor_dx", "rough", "arm", "disp", "ao", "metal", "spec", "rough_ao", "spec_ior")
    files = [f"metal/rough_metal_02/textures/rough_metal_02_{name}_2k.png" for name in maps]
    assert names(tmp_path, *files) == ["rough_metal_02_diff_2k.png"]


def test_of_an_ambient_cg_download_only_the_colour_is_taken(tmp_path):
    maps = ("Color", "NormalGL", "NormalDX", "Roughness", "Displacement", "AmbientOcclusion", "Metalness", "Opacity")
    files = {f"Wood049_1K-PNG_{name}.png": flat(number, 0, 0) for number, name in enumerate(maps)}
    save(tmp_path / "Wood Floors/Wood049_1K-PNG.zip", zipped(files | {"Wood049.png": flat(9, 9, 9)}))
    (asset,) = look(tmp_path).assets
    assert (asset.label, asset.name) == ("wood_floor", "Wood Floors/Wood049_1K-PNG/Wood049_1K-PNG_Color.png")


def test_plain_names_are_photographs_unless_the_picture_is_a_normal_map(tmp_path):
    save(tmp_path / "tile/b.png", flat(128, 128, 255))
    assert names(tmp_path, "tile/IMG_01.JPG", "metal/brushed metal.png") == ["IMG_01.JPG", "brushed metal.png"]
    assert "b.png: left out, as it is a normal map" in look(tmp_path).notes[0]


def test_a_photograph_keeps_its_colour_and_takes_its_stated_size(tmp_path):
    save(tmp_path / "carpet/a.png", picture(np.full((30, 50, 3), (0xC0, 0x80, 0x40))))
    save(tmp_path / "carpet/a.yaml", "size: 0.5")
    (photo,) = items(Photo, tmp_path)
    assert photo.sample().mean_weights == pytest.approx(srgb("#c08040"), abs=0.004)
    assert (photo.category, photo.sample().tile_size) == ("carpet", 0.5)


def test_sixteen_bit_grey_is_not_clipped():
    data = io.BytesIO()
    Image.fromarray(np.full((4, 4), 0x8000, np.uint16)).save(data, "PNG")
    assert decode_picture(data.getvalue())[0, 0].tolist() == [128, 128, 128, 255]


def test_a_folder_of_no_category_and_a_huge_picture_are_named(tmp_path):
    names(tmp_path, "wood/a.png", "woood/b.png")
    Image.new("1", (9000, 9000)).save(tmp_path / "wood/huge.png")
    found = look(tmp_path)
    assert "woood: left out" in found.notes[0]
    assert "huge.png: it has over 64 megapixels" in found.faults[0]


def test_a_long_picture_is_repeated_unless_it_is_shown_whole(tmp_path):
    for category in ("rug", "wood"):
        save(tmp_path / category / "a.png", picture(np.indices((32, 16, 3))[1] * 16))
    rows = {photo.category: photo.sample().texture.texels[0, :, 0].astype(int) for photo in items(Photo, tmp_path)}
    assert {category: (np.diff(row) < -100).sum() for category, row in rows.items()} == {"rug": 0, "wood": 1}


def test_the_3d_files_in_a_download_of_a_texture_are_passed_over_in_silence(tmp_path):
    colour = flat(9, 9, 9)
    save(
        tmp_path / "stone/marble_01_1k.gltf.zip",
        zipped({"marble_01_1k.gltf": b"{}", "textures/marble_01_diff_1k.png": colour}),
    )
    save(
        tmp_path / "floor/Wood049_1K-PNG.zip", zipped({"Wood049_1K-PNG.usdc": b"", "Wood049_1K-PNG_Color.png": colour})
    )
    found = look(tmp_path)
    assert sorted((asset.kind, asset.label) for asset in found.assets) == [
        ("texture", "stone"),
        ("texture", "wood_floor"),
    ]
    assert not found.notes and not found.faults
    save(tmp_path / "books/book_set_01_1k.gltf", "{}")
    assert "book_set_01_1k.gltf" in look(tmp_path).faults[0]
