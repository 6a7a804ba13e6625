import pickle
import random

import pytest

import maskcast
from maskcast import GameStatus, Level, Play, Verdict, find_route, verify
from scenes import FLOOR, MEADOW, Hopper, room, step_level


def test_a_path_is_proved_and_its_route_wins():
    report = verify(MEADOW)
    assert (report.outcome, report.goals[0].name) == ("pass", "summit")
    assert report.goals[0].verdict == "reachable"
    assert [item.verdict for item in report.items] == ["reachable"] * 5
    assert report.goals[0].replay.play(MEADOW).goal == "summit"
    assert pickle.loads(pickle.dumps(report)) == report


def test_a_step_that_is_too_high_is_proved_so():
    report = verify(step_level(90))
    goal = report.goals[0]
    assert (report.outcome, goal.verdict, goal.replay) == ("fail", "unreachable", None)
    assert goal.gap > 0
    assert report.floor[Verdict.REACHABLE][100, FLOOR - 1]
    assert report.floor[Verdict.UNREACHABLE][250, FLOOR - 91]
    assert verify(step_level(90), quick=True).floor == {}


def test_a_trap_comes_with_the_way_into_it():
    world = room((0, 80, 120, 100), (160, 80, 160, 100))
    level = Level(world, {"level.spawn": (30, 80), "goal exit.rect": (290, 60, 10, 20)})
    report = verify(level)
    (trap,) = [finding for finding in report.findings if finding.code == "softlock"]
    assert (report.traps, report.strict_outcome) == ("found", "fail")
    assert trap.replay.play(level).position.y == FLOOR
    assert report.trapped_floor[140, FLOOR - 1]


@pytest.mark.parametrize("limit", [{"budget": 10}, {"timeout": 0}, {"stop": lambda: True}])
def test_what_a_limit_cuts_short_is_unknown(limit):
    report = verify(MEADOW, **limit)
    assert (report.outcome, report.goals[0].verdict) == ("unknown", "unknown")


def test_a_known_replay_settles_its_goal():
    known = maskcast.Replay.load(MEADOW.with_suffix(".replay"))
    assert verify(MEADOW, budget=10, replays=[known]).goals[0].verdict == "reachable"


def test_a_route_starts_from_a_run():
    play = Play(step_level(40))
    play.place((150, FLOOR))
    for buttons in find_route(play, (240, 130, 4, 4)).replay.buttons():
        play.tick(buttons)
    assert abs(play.position.x - 240) <= 10
    assert find_route(play, (10, 0, 4, 4)).verdict == "unreachable"


def test_a_way_is_found_past_the_patrols():
    level = step_level(0, {"patrol slime.spawn": (150, FLOOR)})
    assert verify(level, patrols=True).goals[0].replay.play(level).goal == "exit"


def test_a_python_game_is_won_and_left_as_it_was():
    game = Hopper(room((150, 140, 20, 40)))
    start = game.save()
    report = verify(game=game)
    assert (report.outcome, report.route.replay.for_game, game.save()) == ("pass", True, start)
    assert [game.step(buttons) for buttons in report.route.replay.buttons()][-1] == GameStatus.WON
    assert report.places


def test_a_games_goals_get_verdicts_but_never_unreachable():
    for height, verdict in (50, "reachable"), (60, "unknown"):
        level = step_level(height)
        assert verify(level, game=Hopper(level.world), budget=200_000).goals[0].verdict == verdict


def test_a_state_may_be_a_mutable_object_and_resources_lead_back():
    class Errand:
        """Fetch from the far end, and come home."""

        buttons = 3

        def __init__(self):
            self.state = {"x": 0, "fetched": False}

        def step(self, buttons):
            self.state["x"] = max(0, min(200, self.state["x"] + (buttons & 1) - (buttons >> 1)))
            self.state["fetched"] |= self.state["x"] == 200
            return GameStatus(self.state == {"x": 0, "fetched": True})

        def where(self):
            return self.state["x"], 0, 4, 4

        def save(self):
            return self.state

        def load(self, state):
            self.state = state

        def resources(self):
            return -self.state["fetched"]

    assert verify(game=Errand(), budget=2_000_000).route.replay.ticks >= 400


def test_a_game_that_does_not_repeat_fails():
    rng = random.Random(1)

    class Gusty(Hopper):
        def step(self, buttons):
            return super().step(buttons ^ rng.choice([0, 0, 0, 1]))

    report = verify(game=Gusty(room()))
    assert [finding.code for finding in report.findings] == ["not-repeatable"]


@pytest.mark.parametrize("method", ["step", "where", "save", "load"])
@pytest.mark.parametrize("calls", [0, 1, 2, 3, 30])
def test_an_exception_in_a_game_comes_out_as_it_is(method, calls):
    game = Hopper(room((150, 0, 20, FLOOR)))
    start, works, count = game.save(), getattr(game, method), iter(range(-calls, 10**9))

    def fails_once(*arguments):
        if next(count) == 0:
            raise KeyboardInterrupt(method)
        return works(*arguments)

    setattr(game, method, fails_once)
    with pytest.raises(KeyboardInterrupt, match=method):
        verify(game=game)
    assert game.save() == start


@pytest.mark.parametrize(
    ("change", "error", "words"),
    [
        ({"step": lambda buttons: None}, TypeError, "not a GameStatus"),
        ({"where": lambda: (1, 2)}, TypeError, "rectangle"),
        ({"state_size": 8}, maskcast.LimitError, "state_size"),
        ({"state_size": 1 << 40}, maskcast.LimitError, "limit"),
        ({"buttons": 0}, maskcast.ArgumentError, "buttons"),
    ],
)
def test_a_game_that_breaks_the_terms_is_told_which(change, error, words):
    game = Hopper(room())
    vars(game).update(change)
    with pytest.raises(error, match=words):
        verify(game=game)


def test_only_a_report_that_passes_is_true():
    assert verify(step_level(10))
    assert not verify(step_level(90))
    assert not verify(step_level(10), budget=0)


def test_a_key_code_is_not_taken_for_buttons():
    level = step_level(10)
    play = Play(level)
    crowd = maskcast.Crowd(level.world, [level.spawn])
    left_arrow = 0x40000050
    for tick, buttons in ((play.tick, left_arrow), (crowd.tick, [left_arrow])):
        with pytest.raises(maskcast.ArgumentError, match="key's code"):
            tick(buttons)
    assert play.ticks == 0
