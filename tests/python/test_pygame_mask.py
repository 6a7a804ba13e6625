"""The stand-in beside pygame.mask, on random masks and surfaces."""

import random

import pygame
import pytest

from maskcast import Circle, pygame_mask

FORMATS = [(0, 8), (0, 16), (0, 24), (0, 32), (pygame.SRCALPHA, 16), (pygame.SRCALPHA, 32)]


def twins(rng, longest=90):
    size = rng.randint(1, longest), rng.randint(1, longest)
    ours, theirs = pygame_mask.Mask(size), pygame.Mask(size)
    for _ in range(rng.randint(0, 40)):
        centre = rng.randrange(size[0]), rng.randrange(size[1])
        ours.bits.fill(Circle(centre, rng.choice([0, 0, 1, 2, 7])))
    for point in solid(ours):
        theirs.set_at(point)
    return ours, theirs


def solid(mask):
    width, height = mask.get_size()
    return [(x, y) for y in range(height) for x in range(width) if mask.get_at((x, y))]


def plain(value):
    if isinstance(value, pygame.Mask | pygame_mask.Mask):
        return value.get_size(), solid(value)
    if isinstance(value, pygame.Surface):
        return value.get_size(), pygame.image.tobytes(value, "RGBA")
    return [plain(part) for part in value] if isinstance(value, list) else value


def noise(rng, flags, depth, size=(23, 17)):
    surface = pygame.Surface((size[0] + 3, size[1] + 2), flags, depth)
    for y in range(surface.get_height()):
        for x in range(surface.get_width()):
            surface.set_at((x, y), [rng.choice([0, 90, 127, 128, 255]) for _ in range(4)])
    return surface.subsurface((3, 2), size)


def test_it_has_all_the_names():
    for ours, theirs in (pygame_mask, pygame.mask), (pygame_mask.Mask, pygame.Mask):
        assert {name for name in dir(theirs) if name[0] != "_"} <= set(dir(ours))


@pytest.mark.parametrize("seed", range(40))
def test_one_mask_gives_the_same(seed):
    rng = random.Random(seed)
    ours, theirs = twins(rng)
    point = rng.randrange(ours.get_size()[0]), rng.randrange(ours.get_size()[1])
    for name, *arguments in [
        ("count",),
        ("centroid",),
        ("outline",),
        ("outline", rng.randint(2, 5)),
        ("scale", (rng.randint(1, 120), rng.randint(1, 120))),
        ("connected_component",),
        ("connected_component", point),
        ("connected_components", 9),
        ("get_bounding_rects",),
        ("to_surface",),
    ]:
        assert plain(getattr(ours, name)(*arguments)) == plain(getattr(theirs, name)(*arguments))
    assert ours.angle() == pytest.approx(theirs.angle(), abs=1e-4)


@pytest.mark.parametrize("seed", range(40))
def test_two_masks_give_the_same(seed):
    rng = random.Random(seed)
    (ours, theirs), (our_other, their_other) = twins(rng), twins(rng, 40)
    offset = rng.uniform(-20, 50), rng.uniform(-20, 50)
    shared = solid(theirs.overlap_mask(their_other, offset))
    assert ours.overlap(our_other, offset) == (shared[0] if shared else None)
    assert plain(ours.convolve(our_other, offset=offset)) == plain(
        theirs.convolve(their_other, offset=offset)
    )
    for name in "overlap_area", "overlap_mask", "erase", "draw":
        assert plain(getattr(ours, name)(our_other, offset)) == plain(
            getattr(theirs, name)(their_other, offset)
        )
        assert plain(ours) == plain(theirs)


@pytest.mark.parametrize(("flags", "depth"), FORMATS)
def test_surfaces_give_the_same_masks(flags, depth):
    surface = noise(random.Random(depth), flags, depth)
    for key in None, surface.get_at((0, 0)):
        surface.set_colorkey(key)
        for threshold in -1, 0, 90, 127, 128, 254, 255:
            assert plain(pygame_mask.from_surface(surface, threshold)) == plain(
                pygame.mask.from_surface(surface, threshold)
            ), (key, threshold)


@pytest.mark.parametrize("depth", [24, 32])
def test_thresholds_give_the_same_masks(depth):
    rng = random.Random(depth)
    surface, other = noise(rng, 0, depth), noise(rng, 0, depth)
    for limit in 0, 1, 37, 38, 128, 255:
        for against in (), (other,):
            arguments = surface, (90, 127, 128), (limit, 200, limit), *against
            assert plain(pygame_mask.from_threshold(*arguments)) == plain(
                pygame.mask.from_threshold(*arguments)
            ), (limit, against)


def test_palette_indices_can_be_compared_in_place_of_colours():
    surface, other = pygame.Surface((3, 1), 0, 8), pygame.Surface((3, 1), 0, 8)
    surface.set_palette([(index, index, index) for index in range(256)])
    other.set_palette([(255 - index, 0, 0) for index in range(256)])
    for x, index in enumerate([0, 4, 5]):
        surface.set_at((x, 0), index)
    assert solid(pygame_mask.from_threshold(surface, 0, (5, 5, 5), other, 0)) == [(0, 0), (1, 0)]


@pytest.mark.parametrize(("flags", "depth"), FORMATS)
def test_masks_paint_the_same_surfaces(flags, depth):
    rng = random.Random(depth)
    for _ in range(10):
        ours, theirs = twins(rng, 30)
        target, picture = noise(rng, flags, depth), noise(rng, flags, depth, (11, 40))
        arguments = picture, None, "red", (1, 2, 3), (rng.randint(-9, 9), rng.randint(-9, 9))
        assert plain(ours.to_surface(target.copy(), *arguments)) == plain(
            theirs.to_surface(target.copy(), *arguments)
        )


def test_sprites_collide_by_it():
    left, right = pygame.sprite.Sprite(), pygame.sprite.Sprite()
    left.mask = right.mask = pygame_mask.Mask((4, 4), fill=True)
    left.rect, right.rect = pygame.Rect(0, 0, 4, 4), pygame.Rect(3, 2, 4, 4)
    assert pygame.sprite.collide_mask(left, right) == (3, 2)
