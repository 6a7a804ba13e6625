"""Masks from and to pygame surfaces. It is imported only when one is used."""

import math
import sys
from collections.abc import Sequence
from typing import TypeAlias

import pygame

from . import _native
from ._native import Mask

Colour: TypeAlias = pygame.Color | int | str | Sequence[int]


def require_surface(surface: object) -> None:
    if not isinstance(surface, pygame.Surface):
        raise TypeError(f"expected a pygame.Surface, not {type(surface).__name__}")


def has_area(surface: pygame.Surface) -> bool:
    return all(surface.get_size())


def rgba(surface: pygame.Surface) -> bytes:
    return pygame.image.tobytes(surface, "RGBA")


def mapped(surface: pygame.Surface, colour: Colour) -> int:
    """A colour in the surface's format. As in pygame, a number is taken to be that already."""
    if isinstance(colour, int):
        return colour
    if not isinstance(colour, str | tuple | list | pygame.Color):
        raise TypeError(f"{colour!r} is not a colour")
    return surface.map_rgb(pygame.Color(colour))


def pixel(surface: pygame.Surface, colour: Colour) -> bytes:
    size = surface.get_bytesize()
    return (mapped(surface, colour) % (1 << 8 * size)).to_bytes(size, sys.byteorder)


def opaque_pixels(surface: pygame.Surface, threshold: int) -> Mask:
    require_surface(surface)
    key = surface.get_colorkey()
    alpha_bits = surface.get_masks()[3].to_bytes(
        4, sys.byteorder, signed=surface.get_masks()[3] < 0
    )
    if key is not None:
        return _native.mask_of_other_pixels(surface.get_view("2"), pixel(surface, key))
    if threshold > 255 or threshold <= 0:
        return Mask(surface.get_size(), fill=threshold <= 0)
    if surface.get_bytesize() == 4 and alpha_bits == b"\0\0\0\xff":
        return _native.mask_of_last_bytes(surface.get_view("2"), threshold)
    if surface.get_bytesize() > 1 and not any(alpha_bits):
        return Mask(surface.get_size(), fill=True)
    # Where alpha has under 8 bits, pygame gives it shifted up, and so short of its real value.
    loss = surface.get_losses()[3] % 8
    threshold = math.ceil(threshold * (255 >> loss) / 255) << loss
    return Mask.from_buffer(rgba(surface), surface.get_size(), threshold)


def paint(
    mask: Mask,
    solid: bool,
    surface: pygame.Surface,
    at: tuple[int, int],
    source: pygame.Surface | bytes,
) -> None:
    """Paints the solid or the empty pixels with one pixel's bytes, or from another surface."""
    if has_area(surface) and (isinstance(source, bytes) or has_area(source)):
        paints = source if isinstance(source, bytes) else source.get_view("2")
        _native.paint(mask, solid, surface.get_view("2"), at, paints)


def two_colour_picture(mask: Mask, solid: Colour, empty: Colour) -> pygame.Surface:
    surface = pygame.Surface(mask.size, pygame.SRCALPHA, 32)
    paint(mask, True, surface, (0, 0), pixel(surface, solid))
    paint(mask, False, surface, (0, 0), pixel(surface, empty))
    return surface
