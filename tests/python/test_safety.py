"""Misuse gives an exception and never a crash, and long work leaves the interpreter alive."""

import contextlib
import gc
import inspect
import os
import random
import signal
import sys
import threading
import time

import numpy as np
import pygame
import pytest

import maskcast
from maskcast import (
    Actor,
    Body,
    Capsule,
    Category,
    Circle,
    Controller,
    Crowd,
    Level,
    Mask,
    Play,
    Polygon,
    Replay,
    Stamp,
    _native,
    pygame_mask,
)
from maskcast.replay import Hold
from scenes import FLOOR, MEADOW, Hopper, room, step_level

HAZARD = Category.HAZARD
INITS = {
    Actor: ["world", "at", "controller"],
    Body: ["world", "box", "speed"],
    Play: ["level"],
    Mask: ["size"],
}


def hazard_view():
    world = room()
    world.build((0, 0, 99, 99), HAZARD)
    return world, world.layer(HAZARD)


def test_whatever_looks_into_an_object_keeps_it():
    terrain = step_level(20).world_at(3).terrain
    actor = Actor(step_level(20).world, (30, FLOOR), step_level(20).controller)
    play, regions = Play(step_level(20)), room().terrain.regions()
    gc.collect()
    litter = [Level(room((0, 0, 320, 200))) for _ in range(9)]
    for mover in actor, play:
        mover.tick()
        assert mover.position == (30, FLOOR)
    assert (terrain.count(), regions[0].area, len(litter)) == (8800, 6400, 9)


def test_a_view_follows_its_layer_and_says_when_it_is_gone():
    world, view = hazard_view()
    world.set_layer(HAZARD, Mask(world.size, fill=True))
    assert view.count() == 320 * 200
    world.set_layer(HAZARD, view)
    world.set_layer(HAZARD, None)
    with pytest.raises(ValueError, match="removed"):
        view.count()


@pytest.mark.parametrize(
    "call",
    [
        lambda view, n: view[n, 0],
        lambda view, n: view.count((n, 0, 9, 9)),
        lambda view, n: view.cast((0, 0), (n, 9)),
        lambda view, n: view.cast_many([(0, 0, n, 9)]),
        lambda view, n: view.fill(Circle((0, 0), n)),
        lambda view, n: view.cropped((n, 0, 9, 9)),
        lambda view, n: Mask((9, 9)).overlaps(view, (n, 0)),
        lambda view, n: Mask((9, 9)).carve((n, 0, 9, 9), view),
        lambda view, n: room().dig(Stamp(view, (n, 0))),
        lambda view, n: room().add_mask(view, (n, 0)),
        lambda view, n: pygame_mask.Mask.from_bits(view).set_at((n, 0)),
    ],
)
def test_an_argument_may_free_the_mask_while_it_is_converted(call):
    world, view = hazard_view()

    class Number:
        def __float__(self):
            world.set_layer(HAZARD, None)
            return 1.0

    with pytest.raises(ValueError, match="removed"):
        call(view, Number())


def test_a_game_may_not_step_its_own_verifier():
    game = Hopper(room())
    verifier = _native.Verifier(None, game=game)
    game.step = lambda buttons: verifier.step(1)
    with pytest.raises(RuntimeError, match="already"):
        verifier.step(1000)


def test_endless_recursion_is_an_exception():
    nested = []
    nested.append(nested)
    with pytest.raises(RecursionError):
        Controller(width=nested)

    class Introvert(Hopper):
        def step(self, buttons):
            maskcast.verify(game=self)

    with pytest.raises(RecursionError):
        maskcast.verify(game=Introvert(room()))


def test_none_is_refused_where_an_object_is_needed():
    for call in (
        lambda: maskcast.find_route(None, (0, 0, 9, 9)),
        lambda: room().dig(Stamp(None)),
        lambda: Replay().play(None),
        maskcast.verify,
    ):
        with pytest.raises(TypeError):
            call()


def random_argument(rng, name, objects):
    """Mostly of the right kind, so that calls get as far as the library."""

    def number():
        return rng.choice([0, 1, -1, 4, 8, 30, 180, 70000, 2**31 - 1, -(2**31), 2**24, 0.5])

    def numbers(count):
        return tuple(number() for _ in range(count))

    def one(kind):
        return rng.choice([each for each in objects if isinstance(each, kind)])

    if rng.random() < 0.08:
        return rng.choice([None, "", b"", (), [None] * 2, 2**70, float("nan"), *objects])
    makers = {
        "at by centre end offset point pos scale size speed start stick dest": lambda: numbers(2),
        "box rect": lambda: numbers(4),
        "rays": lambda: [numbers(4)],
        "positions": lambda: [numbers(2)],
        "other": lambda: one(Mask | pygame_mask.Mask),
        "mask spare terrain bits": lambda: one(Mask),
        "world": lambda: one(maskcast.World),
        "level": lambda: one(Level),
        "controller": lambda: one(Controller),
        "snapshot": lambda: one(Play).snapshot(),
        "thing": lambda: maskcast.LevelObject("goal", number(), "", None),
        "region": lambda: maskcast.Region(number(), 0, None),
        "shape": lambda: rng.choice(
            [
                numbers(4),
                Circle(numbers(2), number()),
                Capsule(numbers(2), numbers(2), number()),
                Polygon([numbers(2) for _ in range(rng.randrange(5))]),
                Stamp(one(Mask), numbers(2)),
            ]
        ),
    }
    return next((make for names, make in makers.items() if name in names.split()), number)()


@pytest.mark.parametrize("seed", range(int(os.environ.get("MASKCAST_SEEDS", "8"))))
def test_any_call_on_any_object_returns_or_raises(seed):
    rng = random.Random(seed)
    world, view = hazard_view()
    level = step_level(20, {"item key.rect": (60, 170, 8, 8), "patrol p.spawn": (99, FLOOR)})
    objects = [world, view, level, level.world, level.world_at(5), Mask((9, 70)), view.regions()]
    objects += [Controller(style=style) for style in ("platformer", "classic", "topdown")]
    objects += [Actor(world, (30, FLOOR)), Body(world, (9, 9, 4, 4)), Play(level)]
    objects += [Crowd(world, [(30, 30)]), pygame_mask.Mask((9, 9), True), pygame_mask.Mask((0, 9))]
    objects += [pygame.Surface((5, 5))]
    kinds = {type(each): None for each in objects if type(each) not in (Crowd, pygame.Surface)}
    objects += [kind.__new__(kind) for kind in [*kinds, _native.Mover]]

    spare, returned = len(objects), 0
    objects.append(level.copy().world.copy())
    for _ in range(6000):
        target = rng.choice([each for each in objects if not isinstance(each, pygame.Surface)])
        name = rng.choice([name for name in dir(target) if name[0] != "_" and name != "save"])
        with contextlib.suppress(
            maskcast.Error, TypeError, ValueError, OverflowError, IndexError, AttributeError
        ):
            if rng.random() < 0.03 and isinstance(target, Actor | Body | Play | Mask):
                call, names = target.__init__, INITS[type(target)]
            elif callable(call := getattr(target, name)):
                names = inspect.signature(call).parameters
            else:
                continue
            result = call(*[random_argument(rng, each, objects) for each in names])
            returned += 1
            if isinstance(result, maskcast.World | Level | Play | Actor):
                objects[spare] = result
    assert returned > 500
    for each in objects:
        with contextlib.suppress(TypeError, ValueError):
            maskcast.verify(Level(each) if isinstance(each, maskcast.World) else each, budget=9999)
        with contextlib.suppress(TypeError, ValueError):
            maskcast.find_route(each, (9, 9, 9, 9), budget=9999)


def test_other_threads_may_edit_what_is_being_worked_on():
    level = step_level(20)
    world, view = level.world, level.world.terrain
    whole, rays = view.copy(), np.tile([5, 0, 5, 199], (40000, 1))
    done, seen = threading.Event(), set()

    def vandalise():
        while not done.is_set():
            world.set_layer(Category.SOLID, Mask(world.size))
            time.sleep(0)
            world.set_layer(Category.SOLID, whole)
            time.sleep(0)

    vandal = threading.Thread(target=vandalise)
    vandal.start()
    try:
        for _ in range(15):
            seen.add(sum(view.cast_many(rays).hit))
            assert maskcast.verify(level).goals[0].verdict != "unknown"
            assert Replay([Hold(500)]).play(level).ticks > 0
    finally:
        done.set()
        vandal.join()
    assert seen <= {0, len(rays)}


def noise(size):
    return Mask.from_buffer(np.random.default_rng(1).random(size) < 0.5)


def endless_rays():
    """Each runs along a diagonal slot, in which no air can be skipped."""
    mask = Mask((8000, 8000), fill=True)
    mask.carve(Capsule((0, 0), (7999, 7999), 1))
    rays = np.tile(np.array([0, 0, 7999, 7999], np.int32), (400_000, 1))
    return lambda: mask.cast_many(rays)


def endless_convolution():
    mask, brush = noise((2000, 2000)), noise((1000, 1000))
    return lambda: mask.convolved(brush)


def endless_proof():
    level = step_level(90)
    return lambda: maskcast.verify(level, patrols=True, budget=10**9)


def endless_replay():
    level, replay = Level.load(MEADOW), Replay([Hold(10_000_000)])
    return lambda: replay.play(level)


@pytest.mark.parametrize(
    "prepare", [endless_rays, endless_convolution, endless_proof, endless_replay]
)
def test_long_work_lets_other_threads_run_and_ctrl_c_stops_it(prepare):
    work, working = prepare(), threading.Event()

    def press_ctrl_c():
        working.wait()
        signal.raise_signal(signal.SIGINT)

    def begin():
        working.set()
        work()

    # With this, the other thread runs only if the work gives up the interpreter's lock.
    interval, handler = (
        sys.getswitchinterval(),
        signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    sys.setswitchinterval(1000)
    presser = threading.Thread(target=press_ctrl_c)
    try:
        presser.start()
        with pytest.raises(KeyboardInterrupt) as stopped:
            begin()
    finally:
        sys.setswitchinterval(interval)
        signal.signal(signal.SIGINT, handler)
        presser.join()
    assert any(
        str(entry.path).endswith(".pxi") or "verifying" in str(entry.path)
        for entry in stopped.traceback
    )
