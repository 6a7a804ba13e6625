"""Times maskcast.pygame_mask beside pygame.mask, as a Python program calls them.

The two take turns in each of many rounds, and are timed in process CPU time. A figure is the median
round, with the loop's own cost included. Arguments choose the rows that contain them.
"""

import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pygame

import maskcast
from maskcast import pygame_mask

MAP = Path(__file__).resolve().parents[2] / "maps" / "01-meadow.png"
ROUNDS = 21
SECONDS_A_ROUND = 0.004

Job = Callable[[], object]


def disc(side: int) -> pygame.Surface:
    surface = pygame.Surface((side, side), pygame.SRCALPHA)
    pygame.draw.circle(surface, "white", (side // 2, side // 2), side // 2)
    return surface


def at_each(method: Any, other: Any, offsets: list[tuple[int, int]]) -> Job:
    def job() -> None:
        for offset in offsets:
            method(other, offset)

    return job


def repeated(method: Any, *arguments: object) -> Job:
    def job() -> None:
        for _ in range(100):
            method(*arguments)

    return job


def rows(module: Any) -> Iterator[tuple[str, int, Job]]:
    """Each row's name, the calls in its job, and the job."""
    picture = maskcast.Level.load(MAP).world.terrain.to_surface()
    terrain = module.from_surface(picture)
    width, height = terrain.get_size()
    rng = random.Random(1)
    for side in 16, 64, 256:
        sprite = module.from_surface(disc(side))
        on_map = [(rng.randrange(width - side), rng.randrange(height - side)) for _ in range(500)]
        near = [(rng.randrange(-side, side), rng.randrange(-side, side)) for _ in range(500)]
        for name in "overlap", "overlap_area", "draw", "erase":
            method = getattr(terrain.copy(), name)
            yield f"{name}, {side} px on the map", 500, at_each(method, sprite, on_map)
        for name in "overlap", "overlap_area":
            yield f"{name}, two of {side} px", 500, at_each(getattr(sprite, name), sprite, near)
        yield f"count, {side} px", 100, repeated(sprite.count)
    yield "count, the map", 1, terrain.count

    surface = disc(64)
    sprite = module.from_surface(surface)
    yield "get_at", 100, repeated(terrain.get_at, (600, 400))
    yield "set_at", 100, repeated(terrain.copy().set_at, (600, 400))
    for label, mask, image in ("64 px", sprite, surface), ("the map", terrain, picture):
        calls: list[tuple[Any, ...]] = [
            (module.from_surface, image),
            (module.from_threshold, image, (255, 255, 255), (9, 9, 9)),
            (mask.to_surface,),
            (mask.copy,),
            (mask.copy().fill,),
            (mask.copy().invert,),
            (mask.overlap_mask, sprite, (20, 20)),
            (mask.scale, (100, 100)),
            (mask.centroid,),
            (mask.angle,),
            (mask.outline,),
            (mask.convolve, module.from_surface(disc(16))),
            (mask.connected_component,),
            (mask.connected_components,),
            (mask.get_bounding_rects,),
        ]
        for call in calls:
            yield f"{call[0].__name__}, {label}", 1, partial(*call)


def seconds(job: Job, times: int) -> float:
    began = time.process_time()
    for _ in range(times):
        job()
    return (time.process_time() - began) / times


def main(wanted: list[str]) -> None:
    print(f"Python {sys.version.split()[0]}, pygame {pygame.version.ver}; microseconds a call")
    print(f"{'':36}{'pygame':>10}{'maskcast':>10}{'ratio':>8}")
    for (name, calls, theirs), (_, _, ours) in zip(
        rows(pygame.mask), rows(pygame_mask), strict=True
    ):
        if wanted and not any(word in name for word in wanted):
            continue
        jobs = [(job, int(SECONDS_A_ROUND / seconds(job, 3)) + 1) for job in (theirs, ours)]
        rounds = [[seconds(job, times) for job, times in jobs] for _ in range(ROUNDS)]
        peer, own = (statistics.median(side) / calls * 1e6 for side in zip(*rounds, strict=True))
        print(f"{name:36}{peer:10.3f}{own:10.3f}{peer / own:8.2f}")


if __name__ == "__main__":
    main(sys.argv[1:])
