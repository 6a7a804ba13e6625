"""Proving what can be reached."""

import pickle
import time
from collections.abc import Callable, Iterable
from typing import Any, Protocol

from ._hints import Numbers, Path
from ._native import Level, Play, Verifier
from .errors import ArgumentError
from .replay import Replay
from .report import Report, Result

# Between steps Python sees Ctrl+C and the clock. A step takes a few hundredths of a second.
_STATES_A_STEP = 200_000
_GAME_STATES_A_STEP = 1_000


class Game(Protocol):
    """A game's own movement code. It may also have a method `resources`, and a `state_size`."""

    @property
    def buttons(self) -> int:
        """The bits that `step` reads."""

    def step(self, buttons: int, /) -> int:
        """Plays one whole frame, and gives a GameStatus."""

    def where(self) -> Numbers:
        """The player's box."""

    def save(self) -> Any:
        """All that a step reads or changes, as anything that can be pickled."""

    def load(self, state: Any, /) -> None: ...


def verify(
    level: Level | Path | None = None,
    *,
    game: Game | None = None,
    patrols: bool = False,
    timing: bool = False,
    quick: bool = False,
    replays: Iterable[Replay] = (),
    budget: int | None = None,
    seed: int = 0,
    timeout: float | None = None,
    stop: Callable[[], bool] | None = None,
) -> Report:
    """Gives each goal and item of a level a verdict, and looks for traps and flaws.

    With a `game` it looks for a win with that code, from its present state, and needs no level.
    With `patrols` it looks for one with the patrols on. Neither proves anything unreachable.

    What known `replays` reach is never unknown. What is undecided after `budget` states, after
    `timeout` seconds, or once `stop` gives True, is unknown.
    """
    if game is not None and patrols:
        raise ArgumentError("patrols are for maskcast's own actor, and not for a game")
    if level is not None and not isinstance(level, Level):
        level = Level.load(level)
    verifier = Verifier(
        level,
        game=game,
        patrols=patrols,
        budget=budget,
        seed=seed,
        quick=quick,
        timing=timing,
        offers=replays,
    )
    if game is None:
        return _finish(verifier, _STATES_A_STEP, timeout, stop)
    start = pickle.dumps(game.save())
    try:
        return _finish(verifier, _GAME_STATES_A_STEP, timeout, stop)
    except BaseException:
        game.load(pickle.loads(start))
        raise


def find_route(
    play: Play, target: Numbers, *, budget: int | None = None, timeout: float | None = None
) -> Result:
    """Looks for a way from a run's present state to touch the rectangle `target`."""
    verifier = Verifier(None, route=(play, target), budget=budget)
    route = _finish(verifier, _STATES_A_STEP, timeout, None).route
    assert route is not None
    return route


def _finish(
    verifier: Verifier, states: int, timeout: float | None, stop: Callable[[], bool] | None
) -> Report:
    began = time.monotonic()
    while True:
        late = timeout is not None and time.monotonic() - began >= timeout
        report = verifier.step(states, give_up=late or (stop is not None and stop()))
        if report is not None:
            return report
