import numpy as np
import pygame
import pytest

import maskcast
from maskcast import Button, Circle, Event, Level, Play, Replay
from maskcast.replay import (
    Carve,
    ExpectAt,
    ExpectGoal,
    ExpectItem,
    ExpectWin,
    Hold,
    Impulse,
    SetSpeed,
)
from scenes import FLOOR, MAPS, MEADOW, room, step_level

LEVELS = sorted(path for path in MAPS.iterdir() if path.suffix in (".png", ".tmx", ".ldtk"))


@pytest.mark.parametrize("path", LEVELS, ids=lambda path: path.name)
def test_each_map_is_won_by_its_replay(path):
    assert Replay.load(path.with_suffix(".replay")).play(path).goal is not None


def test_a_level_has_what_its_files_say_under_what_is_given():
    level = Level.load(MEADOW, {"actor.width": 10, "actor.gravity": 0.25, "level.patrols": False})
    assert (level.spawn, level.controller.size) == ((60, 387), (10, 24))
    assert [(goal.name, goal.rect) for goal in level.goals] == [("summit", (1222, 99, 16, 32))]
    assert (len(level.items), len(level.patrols), list(level.sensors)) == (5, 2, ["water"])
    assert (level.settings["actor.gravity"], level.settings["level.patrols"]) == ("0.25", "no")


def test_a_fault_in_a_level_file_names_its_line(tmp_path):
    (tmp_path / "shared.ini").write_text("[actor]\ngravity = much\n")
    with pytest.raises(maskcast.Error, match=r"shared\.ini:2.*gravity"):
        Level.load(MEADOW, config=tmp_path / "shared.ini")


def test_pixels_and_surfaces_make_levels():
    pixels = np.full((60, 80, 3), 255, np.uint8)
    pixels[50:] = 0
    pixels[40:50, 70:75] = 255, 255, 0
    settings = {"colours.goal": "ffff00", "level.spawn": (10, 55)}
    surface = pygame.image.frombytes(pixels.tobytes(), (80, 60), "RGB")
    for level in (
        Level.from_buffer(pixels, settings=settings),
        Level.from_surface(surface, settings),
    ):
        assert (level.world.terrain.bounds(), level.goals[0].rect) == (
            (0, 50, 80, 10),
            (70, 40, 5, 10),
        )
        assert "spawn-buried" in [finding.code for finding in level.findings]
    with pytest.raises(TypeError, match="bytes"):
        Level.from_buffer(pixels > 0)


def test_a_key_opens_a_door_in_play_and_in_a_posed_world():
    level = step_level(
        0,
        {
            "item key.rect": (60, 170, 8, 8),
            "door gate.rect": (100, 0, 8, FLOOR),
            "door gate.opens_on": "key",
            "platform lift.rect": (120, 20, 20, 4),
            "platform lift.to": (180, 20),
        },
    )
    play, gate = Play(level), level.doors[0]
    assert play.rect_of(gate) == gate.rect
    while not play.over:
        events = play.tick(Button.RIGHT)
    assert (play.goal, play.items, play.rect_of(gate)) == ("exit", {"key"}, None)
    assert Event.GOAL in events
    assert (level.items_in((0, 0, 61, 171)), level.items_in((0, 0, 60, 171))) == ({"key"}, set())
    assert [level.world_at(0, keys).overlaps(gate.rect) for keys in ([], ["key"])] == [True, False]
    assert level.world_at(10).cast((115, 21), (199, 21)).pixel == (130, 21)
    with pytest.raises(ValueError, match="only to look at"):
        level.world_at(0).dig((0, 0, 9, 9))


def test_a_snapshot_brings_back_the_run_and_the_terrain():
    play = Play(step_level(20))
    snapshot, before = play.snapshot(), play.hash()
    play.level.world.dig(Circle((30, FLOOR), 15))
    play.tick()
    assert play.hash() != before
    with pytest.raises(maskcast.FormatError, match="damaged"):
        play.restore(snapshot[:-8])
    play.restore(snapshot)
    assert (play.hash(), play.ticks, play.level.world.terrain[30, FLOOR]) == (before, 0, True)


def test_every_part_of_a_replay_comes_back_from_a_file(tmp_path):
    replay = Replay(
        [Hold(3, 1 << 31, (0.5, -1)), Carve((4, 5), 6), Impulse((1.5, 0)), SetSpeed((0, -2))],
        [ExpectGoal("höhe"), ExpectItem("key"), ExpectAt((1, 2)), ExpectWin()],
        ["actor.gravity=0.25"],
        rules=2,
    )
    replay.save(tmp_path / "a.replay")
    assert Replay.load(tmp_path / "a.replay") == replay


def test_a_recording_plays_back_and_leaves_the_level_alone():
    level, replay = step_level(20), Replay()
    play = Play(level)
    for tick in range(50):
        buttons = Button.RIGHT | (Button.JUMP if tick >= 20 else 0)
        play.tick(buttons)
        replay.record(buttons)
    assert (len(replay.steps), replay.ticks, replay.play(level).hash()) == (2, 50, play.hash())
    replay.steps.append(Carve((30, FLOOR), 9))
    assert not replay.play(level).level.world.terrain[30, FLOOR]
    assert level.world.terrain[30, FLOOR]


def test_a_replay_that_falls_short_says_how():
    replay = Replay([Hold(5)], [ExpectGoal("exit")])
    with pytest.raises(maskcast.ReplayError, match="expected the goal 'exit', but the run ended"):
        replay.play(step_level(20))
    assert replay.play(step_level(20), check=False).ticks == 5


def test_a_replay_is_not_played_under_other_settings_or_rules():
    for replay in Replay(settings=["actor.gravity=0.25"]), Replay(rules=2):
        with pytest.raises(maskcast.ArgumentError, match="the replay needs"):
            replay.play(Level(room()))
        assert replay.play(Level.load(MEADOW, replay=replay)).ticks == 0
    assert Replay(settings=["actor.gravity=0.30"], rules=1).play(Level(room())).ticks == 0
