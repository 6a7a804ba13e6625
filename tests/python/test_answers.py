"""What a report says beyond its verdicts."""

from maskcast import Level, verify
from scenes import FLOOR, room, step_level

KEY_AND_GATE = {
    "item key.rect": (60, 170, 8, 8),
    "door gate.opens_on": "key",
    "goal exit.needs": "key",
}


def pit_level(width):
    world = room()
    world.dig((100, FLOOR, width, 20))
    return Level(world, {"level.spawn": (30, FLOOR), "goal exit.rect": (300, 160, 10, 20)})


def test_a_break_says_by_how_much_a_jump_falls_short():
    level = step_level(80)
    found = verify(level).goals[0].broken_at
    assert (found.start.y, found.end.y) == (FLOOR, FLOOR - 80)
    assert 0 < found.shortfall <= 80 - 64
    assert found.first_tick < found.replay.play(level).ticks
    assert verify(step_level(20)).goals[0].broken_at is None


def test_a_wider_pit_has_a_narrower_window():
    narrow, wide = (verify(pit_level(width), timing=True).goals[0].timing for width in (40, 120))
    assert 1 <= wide.window < narrow.window
    assert wide.tightest in wide.legs
    assert wide.tightest.miss == "death"
    assert verify(pit_level(40)).goals[0].timing is None


def test_a_door_that_can_be_jumped_is_a_sequence_break():
    for top, verdict in (150, "reachable"), (20, "unreachable"):
        level = step_level(0, KEY_AND_GATE | {"door gate.rect": (100, top, 8, FLOOR - top)})
        result = verify(level).goals[0].without_needs
        assert result.verdict == verdict
        if result.replay:
            run = result.replay.play(level)
            assert (run.goal, run.items) == ("exit", set())


def test_all_items_are_taken_in_one_run():
    items = {"item a.rect": (5, 170, 8, 8), "item b.rect": (120, 110, 8, 8)}
    level = step_level(20, items | {"verify.require": ["all-items"]})
    report = verify(level)
    run = report.all_items.replay.play(level)
    assert (run.goal, run.items) == ("exit", {"a", "b"})
    assert [item.then_goal for item in report.items] == ["reachable"] * 2
    assert verify(step_level(20, items)).all_items is None


def test_an_item_in_a_trap_gets_a_note():
    world = room((0, 80, 120, 100), (160, 80, 160, 100))
    settings = {"level.spawn": (30, 80), "goal exit.rect": (290, 60, 10, 20)}
    settings |= {"item bait.rect": (135, 172, 8, 8), "verify.require": "all-items"}
    report = verify(Level(world, settings))
    assert report.items[0].then_goal == "unreachable"
    assert ("item-then-stuck", "note") in [(note.code, note.severity) for note in report.notes]
