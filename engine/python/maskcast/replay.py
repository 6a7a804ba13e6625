"""Replays, as plain data: inputs tick by tick, and what should come of them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import repeat

from . import _native
from ._hints import Path


@dataclass(frozen=True, slots=True)
class Hold:
    """Buttons and a stick, held for some ticks."""

    ticks: int
    buttons: int = 0
    stick: tuple[float, float] = (0, 0)


@dataclass(frozen=True, slots=True)
class Carve:
    centre: tuple[int, int]
    radius: int


@dataclass(frozen=True, slots=True)
class Impulse:
    speed: tuple[float, float]


@dataclass(frozen=True, slots=True)
class SetSpeed:
    speed: tuple[float, float]


@dataclass(frozen=True, slots=True)
class ExpectGoal:
    name: str


@dataclass(frozen=True, slots=True)
class ExpectItem:
    name: str


@dataclass(frozen=True, slots=True)
class ExpectAt:
    position: tuple[int, int]


@dataclass(frozen=True, slots=True)
class ExpectWin:
    pass


@dataclass(repr=False)
class Replay:
    """`settings` are texts such as "actor.gravity=0.25". Without `rules`, the level's apply."""

    steps: list[Hold | Carve | Impulse | SetSpeed] = field(default_factory=list)
    expectations: list[ExpectGoal | ExpectItem | ExpectAt | ExpectWin] = field(default_factory=list)
    settings: list[str] = field(default_factory=list)
    rules: int | None = None
    for_game: bool = False

    def __repr__(self) -> str:
        return f"<Replay of {self.ticks} ticks>"

    @staticmethod
    def load(path: Path) -> Replay:
        return _native.load_replay(path)

    def save(self, path: Path) -> None:
        _native.save_replay(self, path)

    @property
    def ticks(self) -> int:
        return sum(step.ticks for step in self.steps if isinstance(step, Hold))

    def record(self, buttons: int, stick: tuple[float, float] = (0, 0)) -> None:
        """Adds one tick."""
        last = self.steps[-1] if self.steps else None
        if isinstance(last, Hold) and (last.buttons, last.stick) == (buttons, stick):
            self.steps[-1] = replace(last, ticks=last.ticks + 1)
        else:
            self.steps.append(Hold(1, buttons, stick))

    def buttons(self) -> Iterator[int]:
        """The buttons of each tick, which are all that a route from the verifier holds."""
        for step in self.steps:
            if not isinstance(step, Hold) or any(step.stick):
                raise ValueError(f"{step} is more than buttons; use Replay.play")
            yield from repeat(step.buttons, step.ticks)

    def play(self, level: _native.Level | Path, *, check: bool = True) -> _native.Play:
        """Plays it all in a copy of the level. Raises ReplayError if an expectation fails."""
        if not isinstance(level, _native.Level):
            level = _native.Level.load(level, replay=self)
        return _native.play_replay(self, level, check)
