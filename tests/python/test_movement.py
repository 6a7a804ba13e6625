import enum
import re

import numpy as np
import pytest

import maskcast
from maskcast import (
    Actor,
    Body,
    Button,
    Category,
    Circle,
    Controller,
    Crowd,
    Edge,
    Event,
    GameStatus,
    Mask,
    Response,
    Side,
)
from scenes import CHECKOUT, FLOOR, room


def test_named_values_are_those_of_the_headers():
    headers = "".join(path.read_text() for path in CHECKOUT.glob("engine/include/maskcast/*.h"))
    values = {
        name: int(number, 0)
        for name, number in re.findall(r"\bMC_(\w+) (?:= )?(0x[0-9a-f]+|\d+)", headers)
    }
    prefixes = {Event: "EVENT_", Side: "SIDE_", Edge: "EDGE_", Response: "RESPONSE_"}
    for kind, prefix in (prefixes | {maskcast.Mode: "MODE_"}).items():
        assert {prefix + m.name for m in kind} == {n for n in values if n.startswith(prefix)}
    for kind, prefix in (prefixes | {GameStatus: "GAME_", Button: "", Category: ""}).items():
        assert issubclass(kind, enum.Enum)
        assert {m.name: m.value for m in kind} == {m.name: values[prefix + m.name] for m in kind}


def test_an_actor_walks_to_a_wall_and_jumps_its_height():
    actor = Actor(room((100, 0, 9, 200)), (30, FLOOR), Controller(jump_height=40, run_speed=1.5))
    events = [actor.tick(Button.RIGHT) for _ in range(90)]
    assert Event.HIT_WALL in events
    assert (actor.position, actor.box, actor.mode) == ((94, FLOOR), (88, 156, 12, 24), "walk")
    assert Event.JUMPED in actor.tick(Button.JUMP)
    heights = []
    while Event.LANDED not in actor.tick(Button.JUMP):
        heights.append(FLOOR - actor.position.y)
    assert max(heights) == 40
    for _ in range(20):
        actor.tick(stick=(-1, 0))
    assert (actor.speed, actor.facing, actor.ground) == ((-1.5, 0), -1, -1)


def test_a_copy_goes_its_own_way():
    actor = Actor(room(), (30, FLOOR))
    thrown, pushed = actor.copy(), actor.copy()
    thrown.set_speed((0, -5))
    pushed.impulse((4, 0))
    for each in actor, thrown, pushed:
        each.tick()
    assert actor.position == (30, FLOOR)
    assert thrown.position.y < FLOOR
    assert pushed.position.x > 30


def test_an_actor_cannot_stand_up_under_a_roof():
    world, tall, low = room((0, 0, 60, 165)), Controller(), Controller(height=12)
    actor = Actor(world, (30, FLOOR), low)
    assert (low.size, low.can_stand(world, (30, FLOOR))) == ((12, 12), True)
    assert not actor.change_controller(tall)
    actor.place((100, FLOOR))
    assert actor.change_controller(tall)
    assert actor.controller is tall


def test_a_controller_takes_abilities_and_names_a_bad_key():
    assert (Controller().rules, Controller(dash_distance=48, ledge_grab=True).rules) == (1, 2)
    with pytest.raises(maskcast.ArgumentError, match="gravity"):
        Controller(gravity=-1)
    with pytest.raises(maskcast.ArgumentError, match="jump_hieght"):
        Controller(jump_hieght=1)


def test_a_lift_carries_its_rider():
    world = room()
    lift = world.add_rect((20, 100, 40, 8))
    actor = Actor(world, (30, 100))
    for _ in range(10):
        world.begin_tick()
        world.move_solid(lift, (2, -1))
        actor.tick()
    assert (actor.position, actor.ground, world.solid_motion(lift)) == ((50, 90), lift, (2, -1))
    assert world.cast((50, 0), (50, 199)).id == lift
    assert world.cast((50, 0), (50, 199), ignored=lift).pixel == (50, FLOOR)
    world.place_solid(lift, (0, 0))
    world.enable_solid(lift, False)
    assert (world.solid_rect(lift), world.overlaps((0, 0, 9, 9))) == ((0, 0, 40, 8), False)
    world.remove_solid(lift)
    with pytest.raises(maskcast.ArgumentError, match="id"):
        world.remove_solid(lift)


def test_digging_spares_steel_and_shows_in_the_layers():
    world = room()
    terrain, untouched = world.terrain, world.copy()
    assert world.layer(Category.STEEL) is None
    world.build((50, FLOOR, 5, 20), Category.STEEL)
    assert world.dig(Circle((50, 190), 30)).pixels == untouched.terrain.count() - terrain.count()
    assert (terrain[49, 190], terrain[50, 190]) == (False, True)
    terrain.fill((0, 0, 2, 2))
    assert world.overlaps((0, 0, 1, 1))


def test_a_move_stops_flush_and_tells_what_it_touched():
    world, fog = room(), Category.sensor(2)
    world.add_mask(Mask((9, 9), fill=True), (0, 100), fog)
    move = world.move((10, 10, 8, 8), (-50, 500))
    assert (move.box, move.sides) == ((0, FLOOR - 8, 8, 8), Side.LEFT | Side.BOTTOM)
    assert fog in move.touched
    world.set_edges(sides=Edge.OPEN)
    assert world.move((10, 10, 8, 8), (-50, 0)).box.x == -40


def test_a_body_bounces_and_rests():
    grenade = Body(room(), (50, 50, 4, 4), (1, 0))
    assert any(Event.BOUNCED in events for events in [grenade.tick() for _ in range(400)])
    assert (grenade.resting, grenade.box.y) == (True, FLOOR - 4)
    shell = Body(room(), (50, 50, 4, 4), (3, 0), gravity=0, response=Response.STOP)
    shell.tick()
    assert shell.box == (53, 50, 4, 4)


def test_a_crowd_moves_as_its_actors_would():
    world, rng = room((150, 160, 30, 20)), np.random.default_rng(1)
    positions = rng.integers(30, 140, (25, 2))
    crowd = Crowd(world, positions)
    actors = [Actor(world, position, crowd.controller) for position in positions]
    for _ in range(120):
        buttons = rng.integers(0, 32, 25)
        assert list(crowd.tick(buttons)) == [
            a.tick(b) for a, b in zip(actors, buttons, strict=True)
        ]
    assert list(crowd.tick(Button.LEFT)) == [actor.tick(Button.LEFT) for actor in actors]
    assert list(zip(crowd.x, crowd.y, strict=True)) == [actor.position for actor in actors]
    crowd[0] = actors[5]
    assert crowd[0].position == actors[5].position
    with pytest.raises(maskcast.ArgumentError, match="25 actors"):
        crowd.tick([0, 0])
