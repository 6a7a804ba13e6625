"""Stands in for pygame.mask. A mask's `bits` is a maskcast.Mask, for rays and all the rest."""

from __future__ import annotations

import math
from typing import Any, Self

import pygame

from . import _native, _surfaces
from ._hints import Numbers
from ._native import pygame_point
from ._surfaces import Colour
from .values import Region, Stamp

__all__ = ["Mask", "MaskType", "from_surface", "from_threshold"]


def _require_mask(mask: object) -> None:
    if not isinstance(mask, _native.PygameMask):
        raise TypeError(f"expected a maskcast.pygame_mask.Mask, not {type(mask)}")


class Mask(_native.PygameMask):
    """As pygame.mask.Mask."""

    __slots__ = ()

    def __repr__(self) -> str:
        return "<Mask({}x{})>".format(*self.get_size())

    def __copy__(self) -> Self:
        copy = self.from_bits(self.bits.copy())
        if not all(self.get_size()):
            _native.PygameMask.__init__(copy, self.get_size())
        return copy

    def copy(self) -> Self:
        return self.__copy__()

    def get_rect(self, **kwargs: Any) -> pygame.Rect:
        rect = pygame.Rect((0, 0), self.get_size())
        for name, value in kwargs.items():
            setattr(rect, name, value)
        return rect

    def overlap_mask(self, other: Mask, offset: Numbers) -> Mask:
        _require_mask(other)
        x, y = pygame_point(offset)
        shared = self.bits.cropped((x, y, *other.bits.size))
        shared.intersect(other.bits)
        return self._holding(shared, (x, y))

    def scale(self, scale: Numbers) -> Mask:
        size = pygame_point(scale)
        if min(size) <= 0:
            return Mask(size)
        return Mask.from_bits(_native.scale_by_corners(self.bits, size))

    def centroid(self) -> tuple[int, int]:
        x, y = self.bits.centroid() or (0, 0)
        return x, y

    def angle(self) -> float:
        """In degrees. The means are rounded down, as pygame's are."""
        count = self.count()
        if not count:
            return 0.0
        x, y = self.centroid()
        xx, xy, yy = (total // count for total in _native.second_moments(self.bits))
        return -math.degrees(math.atan2(2 * (xy - x * y), (xx - x * x) - (yy - y * y))) / 2

    def convolve(self, other: Mask, output: Mask | None = None, offset: Numbers = (0, 0)) -> Mask:
        _require_mask(other)
        if output is None:
            (width, height), (across, down) = self.get_size(), other.get_size()
            output = Mask((max(0, width + across - 1), max(0, height + down - 1)))
        _require_mask(output)
        output.draw(Mask.from_bits(self.bits.convolved(other.bits)), offset)
        return output

    def connected_component(self, pos: Numbers | None = None) -> Mask:
        """The island at `pos`, or else the largest."""
        if pos is not None and not self.get_at(pos):
            return Mask(self.get_size())
        regions = self.bits.regions()
        if pos is None:
            region = max(regions, key=lambda region: region.area, default=None)
        else:
            region = regions.at(pygame_point(pos))
        return Mask(self.get_size()) if region is None else self._island(regions, region)

    def connected_components(self, minimum: int = 0) -> list[Mask]:
        regions = self.bits.regions()
        return [self._island(regions, region) for region in regions if region.area >= minimum]

    def get_bounding_rects(self) -> list[pygame.Rect]:
        return [pygame.Rect(region.bounds) for region in self.bits.regions()]

    def to_surface(
        self,
        surface: pygame.Surface | None = None,
        setsurface: pygame.Surface | None = None,
        unsetsurface: pygame.Surface | None = None,
        setcolor: Colour | None = (255, 255, 255, 255),
        unsetcolor: Colour | None = (0, 0, 0, 255),
        dest: Any = (0, 0),
    ) -> pygame.Surface:
        if surface is None:
            surface = pygame.Surface(self.get_size(), pygame.SRCALPHA, 32)
        _surfaces.require_surface(surface)
        at = _corner(dest)
        coats: list[tuple[bool, pygame.Surface | bytes]] = []
        for solid, picture, colour in (
            (True, setsurface, setcolor),
            (False, unsetsurface, unsetcolor),
        ):
            # The colour comes first, to show where the picture does not reach.
            if colour is not None:
                coats.append((solid, _surfaces.pixel(surface, colour)))
            if picture is not None:
                _surfaces.require_surface(picture)
                if _format(picture) != _format(surface):
                    raise ValueError("the surfaces must have the same depth and alpha format")
                coats.append((solid, picture.copy() if picture is surface else picture))
        if all(self.get_size()):
            for solid, source in coats:
                _surfaces.paint(self.bits, solid, surface, at, source)
        return surface

    def _holding(self, part: _native.Mask, at: tuple[int, int]) -> Mask:
        """A mask of this size with only `part` in it."""
        mask = Mask(self.get_size())
        mask.bits.fill(Stamp(part, at))
        return mask

    def _island(self, regions: _native.Regions, region: Region) -> Mask:
        return self._holding(regions.mask(region), region.bounds[:2])


MaskType = Mask


def _format(surface: pygame.Surface) -> tuple[int, int, int]:
    return surface.get_bytesize(), surface.get_bitsize(), surface.get_flags() & pygame.SRCALPHA


def _corner(dest: Any) -> tuple[int, int]:
    """The top left corner of a point, or of anything that pygame takes for a rectangle."""
    try:
        return pygame_point(dest)
    except TypeError:
        return pygame.Rect(dest).topleft


def from_surface(surface: pygame.Surface, threshold: int = 127) -> Mask:
    """The pixels that are not the colour key or, without one, whose alpha is over `threshold`."""
    _surfaces.require_surface(surface)
    if not _surfaces.has_area(surface):
        return Mask(surface.get_size())
    return Mask.from_bits(_surfaces.opaque_pixels(surface, threshold + 1))


def from_threshold(
    surface: pygame.Surface,
    color: Colour,
    threshold: Colour = (0, 0, 0, 255),
    othersurface: pygame.Surface | None = None,
    palette_colors: int = 1,
) -> Mask:
    """The pixels that are less than `threshold` away from `color`, or from `othersurface`."""
    _surfaces.require_surface(surface)
    size = surface.get_size()
    if not _surfaces.has_area(surface):
        return Mask(size)
    target, limits = (
        tuple(surface.unmap_rgb(_surfaces.mapped(surface, colour)))[:3]
        for colour in (color, threshold)
    )
    if othersurface is None:
        colours, targets = pygame.image.tobytes(surface, "RGB"), bytes(target)
    elif not palette_colors and surface.get_bytesize() == othersurface.get_bytesize() == 1:
        colours, targets = _indices(surface), _indices(othersurface.subsurface((0, 0), size))
        limits = limits[:1] * 3
    else:
        colours = pygame.image.tobytes(surface, "RGB")
        targets = pygame.image.tobytes(othersurface.subsurface((0, 0), size), "RGB")
    near = _native.near_colours(colours, targets, limits)
    return Mask.from_bits(_native.Mask.from_buffer(near, size))


def _indices(surface: pygame.Surface) -> bytes:
    """A surface's palette indices, as RGB greys."""
    greys = surface.copy()
    greys.set_palette([(index, index, index) for index in range(256)])
    return pygame.image.tobytes(greys, "RGB")
