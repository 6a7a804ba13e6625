import array
import copy
import ctypes
import pickle

import numpy as np
import pygame
import pytest

import maskcast
from maskcast import Capsule, Circle, Mask, Polygon, Stamp
from scenes import art, from_art

ART = ["#..#", ".##.", "...#"]
PIXELS = np.array([[c == "#" for c in row] for row in ART])


class Union3(ctypes.Union):
    """Its buffer has the format of a byte, and items of three."""

    _fields_ = (("bytes", ctypes.c_byte * 3),)


@pytest.mark.parametrize("code", "?bBhHiIqQfd")
def test_any_array_gives_its_nonzero_pixels(code):
    pixels = PIXELS.astype(code)
    assert art(Mask.from_buffer(pixels)) == ART
    assert art(Mask.from_buffer(np.asfortranarray(pixels))) == ART
    assert art(Mask.from_buffer(pixels[::-1, ::2])) == [row[::2] for row in ART[::-1]]


def test_other_buffers_give_the_same():
    flat = PIXELS.ravel().tolist()
    assert art(Mask.from_buffer(array.array("H", [256 * n for n in flat]), (4, 3))) == ART
    assert art(Mask.from_buffer((ctypes.c_int * 12)(*flat), (4, 3))) == ART
    assert art(Mask.from_buffer(np.where(PIXELS, 0.25, -0.0))) == ART


def test_rgba_is_solid_from_the_threshold_up():
    rgba = np.full((3, 4, 4), 127, np.uint8)
    rgba[..., 3] += PIXELS
    assert art(Mask.from_buffer(rgba)) == art(Mask.from_buffer(rgba.tobytes(), (4, 3))) == ART
    assert Mask.from_buffer(rgba, threshold=127).count() == 12


@pytest.mark.parametrize(
    ("data", "size", "error", "words"),
    [
        (bytes(12), None, maskcast.ArgumentError, "needs a size"),
        (bytes(11), (4, 3), maskcast.ArgumentError, "not 4x3 pixels"),
        (PIXELS, (3, 4), maskcast.ArgumentError, "not 4 rows of 3"),
        (np.zeros((3, 4, 3), np.uint8), None, maskcast.ArgumentError, "alpha last"),
        (np.zeros((0, 4)), None, maskcast.ArgumentError, "pixels a side"),
        (np.zeros((1, 65537)), None, maskcast.LimitError, "65536"),
        (np.broadcast_to(0, (60000, 60000)), None, maskcast.LimitError, "too large"),
        (np.zeros((3, 4), complex), None, TypeError, "format"),
        (np.zeros((3, 4), np.dtype("i").newbyteorder()), None, TypeError, "format"),
        ((Union3 * 12)(), (4, 3), TypeError, "format"),
        (np.zeros((3, 4), object), None, TypeError, "format"),
    ],
)
def test_a_buffer_that_is_no_picture_is_refused(data, size, error, words):
    with pytest.raises(error, match=words):
        Mask.from_buffer(data, size)


def test_a_mask_comes_back_from_every_form(tmp_path):
    mask = from_art(*ART)
    assert np.array_equal(mask, PIXELS)
    assert np.asarray(mask).flags.writeable
    mask.save(tmp_path / "höhle.png")
    for other in (
        Mask.load(tmp_path / "höhle.png"),
        Mask.decode(mask.encode()),
        pickle.loads(pickle.dumps(mask)),
        copy.deepcopy(mask),
        Mask.from_surface(mask.to_surface()),
    ):
        assert other == mask
        other[1, 0] = True
        assert other != mask
    mask.invert()
    assert Mask.load(tmp_path / "höhle.png", {"image.solid": "light"}) == mask
    assert mask.to_surface("red", "blue").get_at((0, 0)) == pygame.Color("blue")


def test_failures_have_the_librarys_words(tmp_path):
    with pytest.raises(maskcast.FileError, match=r"none\.png: cannot read: No such file"):
        Mask.load(tmp_path / "none.png")
    with pytest.raises(maskcast.FormatError):
        Mask.decode(b"not a mask")
    with pytest.raises(maskcast.ArgumentError, match="NUL"):
        Mask((1, 1)).save(f"{tmp_path}/a\0b.png")


def test_points_may_be_floats_or_pygames_and_outside_is_empty():
    mask = from_art(*ART)
    assert mask[pygame.Vector2(1.9, 1.2)]
    assert not mask[-0.5, 0]
    assert mask.count(pygame.Rect(1, 1, 9, 9)) == 3
    with pytest.raises(OverflowError):
        mask[float("nan"), 0]


def test_measures_and_regions():
    mask = from_art("......", ".###..", ".#.#.#", ".###..")
    assert (mask.size, mask.bounds(), mask.centroid()) == ((6, 4), (1, 1, 5, 3), (2, 2))
    assert Mask((3, 3)).bounds() is Mask((3, 3)).centroid() is None
    regions = mask.regions()
    assert [(region.area, region.bounds) for region in regions] == [
        (8, (1, 1, 3, 3)),
        (1, (5, 2, 1, 1)),
    ]
    assert (regions.at((5, 2)), regions.at((2, 2))) == (regions[-1], None)
    assert art(regions.mask(regions[0])) == ["###", "#.#", "###"]
    assert len(mask.regions(solid=False, neighbours=4)) == 2
    outer, hole, _ = mask.outlines()
    assert (outer.points, outer.is_hole) == ([(1, 1), (4, 1), (4, 4), (1, 4)], False)
    assert hole.is_hole


def test_rays_sweeps_and_overlap():
    mask, box = Mask((40, 40)), Mask((4, 4), fill=True)
    mask.fill((0, 30, 40, 10))
    assert mask.cast((5, 0), (5, 99)) == ((5, 30), (5, 29), (0, -1), 30)
    assert mask.cast((5, 0), (39, 29)) is None
    assert mask.line_of_sight((5, 0), (39, 29))
    assert mask.sweep_rect((5, 0, 4, 4), (5, 99)).last_free == (5, 26)
    assert mask.sweep(box, (5, 0), (5, 99)).last_free == (5, 26)
    assert (mask.slope((20, 30)), mask.slope((20, 5))) == (((0, -1), 0), None)
    assert mask.nearest_fit((5, 28, 4, 4), 9) == (5, 26)
    assert [mask.overlaps(box, (2, y)) for y in (26, 27)] == [False, True]
    assert [mask.overlaps_rect((2, y, 4, 4)) for y in (26, 27)] == [False, True]
    assert [mask.overlaps_circle((9, y), 3) for y in (26, 27)] == [False, True]
    assert (mask.overlap_area(box, (2, 28)), mask.overlap_point(box, (2, 28))) == (8, (2, 30))


@pytest.mark.parametrize("count", [0, 7, 40000])
def test_a_batch_of_rays_gives_what_single_casts_do(count):
    rng = np.random.default_rng(count)
    mask = Mask.from_buffer(rng.random((90, 120)) < 0.02)
    rays = rng.integers(-10, 130, (count, 4))
    hits = mask.cast_many(rays)
    assert hits == mask.cast_many(rays.tolist()) == mask.cast_many(rays + 0.5)
    assert np.asarray(hits.hit).dtype == bool
    for ray, got in zip(rays.tolist(), zip(*hits, strict=True), strict=True):
        hit = mask.cast(ray[:2], ray[2:])
        expected = (True, *hit.pixel, *hit.normal, hit.distance) if hit else (False, *ray[2:], 0, 0)
        assert got[: len(expected)] == expected


def test_rays_of_the_wrong_shape_or_range_are_refused():
    with pytest.raises(maskcast.ArgumentError, match="rows of 4"):
        Mask((9, 9)).cast_many(np.zeros((4, 3)))
    with pytest.raises(OverflowError):
        Mask((9, 9)).cast_many(np.full((1, 4), 2**40))


@pytest.mark.parametrize(
    ("shape", "rows"),
    [
        ((1, 0, 2, 2), [".##..", ".##..", "....."]),
        (Circle((2, 1), 1), ["..#..", ".###.", "..#.."]),
        (Capsule((1, 2), (3, 2), 0), [".....", ".....", ".###."]),
        (Polygon([(0, 0), (2, 0), (2, 3), (0, 3)]), ["##...", "##...", "##..."]),
        (Stamp(from_art("#.#"), (2, 1)), [".....", "..#.#", "....."]),
    ],
)
def test_each_shape_fills_and_carves(shape, rows):
    mask = Mask((5, 3))
    assert mask.fill(shape) == ("".join(rows).count("#"), mask.bounds())
    assert art(mask) == rows
    assert mask.carve(shape, spare=mask.copy()).pixels == 0
    mask.carve(shape)
    assert mask.count() == 0


def test_whole_mask_edits():
    mask = from_art("#...", "....")
    mask.dilate(right=2, down=1)
    mask.erode(left=1)
    assert art(mask) == [".##.", ".##."]
    mask.xor(from_art("##"))
    mask.flip(top_to_bottom=True)
    assert art(mask) == [".##.", "#.#."]
    assert mask.flood_fill((2, 0), solid=False).pixels == 3
    assert mask.intersect(from_art("#")).pixels == 1


def test_new_masks_from_old():
    mask = from_art("##", "#.")
    assert art(mask.cropped((-1, 1, 3, 1))) == [".#."]
    assert art(mask.scaled((4, 2))) == ["####", "##.."]
    assert art(mask.rotated(90)) == ["#.", "##"]
    assert art(mask.convolved(from_art("#.#"))) == ["####", "#.#."]


def test_a_convolution_in_several_strips_puts_each_in_its_place():
    mask, brush = Mask((2000, 2000)), Mask((150, 100))
    mask[700, 900] = brush[3, 4] = brush[77, 0] = brush[149, 99] = True
    brush_turned = brush.rotated(180)
    result = mask.convolved(brush)
    assert result.count() == 3
    assert result.cropped((700, 900, 150, 100)) == brush_turned
