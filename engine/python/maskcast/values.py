"""Shapes, and the small results that calls give."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from ._hints import Numbers
from .constants import Category, Side

if TYPE_CHECKING:
    from ._native import Mask


class Point(NamedTuple):
    """x grows to the right and y downwards."""

    x: int
    y: int


class Rect(NamedTuple):
    """Half-open: two that share only an edge do not overlap."""

    x: int
    y: int
    w: int
    h: int


@dataclass(frozen=True, slots=True)
class Circle:
    """The pixels no further than `radius` from the centre."""

    centre: Numbers
    radius: float


@dataclass(frozen=True, slots=True)
class Capsule:
    """The pixels no further than `radius` from a line."""

    start: Numbers
    end: Numbers
    radius: float


@dataclass(frozen=True, slots=True)
class Polygon:
    """The pixels whose centres are inside, by the even-odd rule. Points are pixel corners."""

    points: Iterable[Numbers]


@dataclass(frozen=True, slots=True)
class Stamp:
    """The solid pixels of a mask, with its top left corner `at` a point."""

    mask: Mask
    at: Numbers = (0, 0)


class Change(NamedTuple):
    """How many pixels an edit changed, and a rectangle around them."""

    pixels: int
    rect: Rect


class Hit(NamedTuple):
    """The solid pixel that was met. `normal` is the side that was struck: (0, -1) is a floor."""

    pixel: Point
    last_free: Point
    normal: Point
    distance: int


class Hits(NamedTuple):
    """A column for each field, with an entry for each ray. A miss has its end as its pixel."""

    hit: memoryview
    x: memoryview
    y: memoryview
    normal_x: memoryview
    normal_y: memoryview
    distance: memoryview


class WorldHit(NamedTuple):
    """As Hit. `id` is an extra solid's, or -1 for a layer, or -2 for the map's edge."""

    pixel: Point
    last_free: Point
    normal: Point
    distance: int
    id: int
    categories: Category


class Move(NamedTuple):
    """Where a box ended, its sides that hit, and the ids of what stopped it on each axis."""

    box: Rect
    sides: Side
    touched: Category
    id_x: int
    id_y: int
    buried: bool


class Slope(NamedTuple):
    """`angle` is in degrees: 0 is a floor, 90 a wall on the right and 180 a ceiling."""

    normal: tuple[float, float]
    angle: float


class Region(NamedTuple):
    number: int
    area: int
    bounds: Rect


class Outline(NamedTuple):
    """Pixel corners: clockwise around solid, and anticlockwise around a hole."""

    points: list[Point]
    is_hole: bool


class LevelObject(NamedTuple):
    """A goal, item, door, platform, patrol or link. `rect` is its place at the start."""

    kind: str
    number: int
    name: str
    rect: Rect
