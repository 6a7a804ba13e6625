"""Times maskcast.pygame_mask beside pygame.mask, as a Python program calls them.

The two take turns in each of many rounds, and are timed in process CPU time. A figure is the median
round, with the loop's own cost included. Arguments choose the rows that contain them.
"""

import random
import statistics
import sys
import time
import timeit
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

import pygame

import maskcast
from maskcast import pygame_mask

MAP = Path(__file__).resolve().parents[2] / "maps" / "01-meadow.png"
ROUNDS = 21
SECONDS_A_ROUND = 0.004
OFFSETS = 500

WHOLE_MASK_CALLS = {
    "from_surface": "module.from_surface(picture)",
    "from_threshold": "module.from_threshold(picture, (255, 255, 255), (9, 9, 9))",
    "get_at": "mask.get_at((30, 30))",
    "set_at": "mask.set_at((30, 30))",
    "overlap_mask": "mask.overlap_mask(sprite, (20, 20))",
    "convolve": "mask.convolve(sprite)",
    "scale": "mask.scale((100, 100))",
    "to_surface": "mask.to_surface()",
    "copy": "mask.copy()",
    "fill": "mask.fill()",
    "invert": "mask.invert()",
    "centroid": "mask.centroid()",
    "angle": "mask.angle()",
    "outline": "mask.outline()",
    "connected_component": "mask.connected_component()",
    "connected_components": "mask.connected_components()",
    "get_bounding_rects": "mask.get_bounding_rects()",
}


def disc(side: int) -> pygame.Surface:
    surface = pygame.Surface((side, side), pygame.SRCALPHA)
    pygame.draw.circle(surface, "white", (side // 2, side // 2), side // 2)
    return surface


class Row:
    """A statement about a mask of `picture` and a disc, run once for each of any offsets."""

    def __init__(
        self,
        name: str,
        statement: str,
        picture: pygame.Surface,
        side: int = 16,
        offsets: list[tuple[int, int]] | None = None,
    ) -> None:
        self.name, self.calls = name, len(offsets) if offsets else 1
        self.statement = f"for offset in offsets: {statement}" if offsets else statement
        self.picture, self.side, self.offsets = picture, side, offsets

    def timer(self, module: ModuleType) -> timeit.Timer:
        names = {
            "module": module,
            "picture": self.picture,
            "original": module.from_surface(self.picture),
            "sprite": module.from_surface(disc(self.side)),
            "offsets": self.offsets,
        }
        return timeit.Timer(self.statement, "mask = original.copy()", time.process_time, names)


def rows() -> Iterator[Row]:
    terrain = maskcast.Mask.load(MAP, {"image.solid": "dark"}).to_surface()
    width, height = terrain.get_size()
    rng = random.Random(1)
    for side in 16, 64, 256:
        anywhere = [
            (rng.randrange(width - side), rng.randrange(height - side)) for _ in range(OFFSETS)
        ]
        near = [(rng.randrange(-side, side), rng.randrange(-side, side)) for _ in range(OFFSETS)]
        for name in "overlap", "overlap_area":
            call = f"mask.{name}(sprite, offset)"
            yield Row(f"{name}, {side} px on the map", call, terrain, side, anywhere)
            yield Row(f"{name}, two of {side} px", call, disc(side), side, near)
        draw = "mask.draw(sprite, offset)"
        yield Row(f"draw, {side} px", draw, terrain, side, anywhere)
        both = f"{draw}; mask.erase(sprite, offset)"
        yield Row(f"draw and erase, {side} px", both, terrain, side, anywhere)
        yield Row(f"count, {side} px", "mask.count()", disc(side))
    yield Row("count, the map", "mask.count()", terrain)
    for name, call in WHOLE_MASK_CALLS.items():
        yield Row(f"{name}, 64 px", call, disc(64))
        yield Row(f"{name}, the map", call, terrain)


def seconds(timer: timeit.Timer, times: int) -> float:
    return timer.timeit(times) / times


def fitting_times(timer: timeit.Timer) -> int:
    times = 1
    while timer.timeit(times) < SECONDS_A_ROUND:
        times *= 2
    return times


def main(wanted: list[str]) -> None:
    print(f"Python {sys.version.split()[0]}, pygame {pygame.version.ver}; microseconds a call")
    print(f"{'':36}{'pygame':>10}{'maskcast':>10}{'ratio':>8}")
    for row in rows():
        if wanted and not any(word in row.name for word in wanted):
            continue
        timers = row.timer(pygame.mask), row.timer(pygame_mask)
        turns = [(timer, fitting_times(timer)) for timer in timers]
        rounds = [[seconds(timer, times) for timer, times in turns] for _ in range(ROUNDS)]
        peer, own = (
            statistics.median(each) / row.calls * 1e6 for each in zip(*rounds, strict=True)
        )
        print(f"{row.name:36}{peer:10.3f}{own:10.3f}{peer / own:8.2f}")


if __name__ == "__main__":
    main(sys.argv[1:])
