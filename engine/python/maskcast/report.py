"""What the verifier found, as plain data."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from .constants import Miss, Outcome, Severity, Traps, Verdict
from .values import Point, Rect

if TYPE_CHECKING:
    from ._native import Mask
    from .replay import Replay


@dataclass(frozen=True)
class Finding:
    """A flaw or a piece of advice. It stands for `count` places, of which `rect` is the first."""

    code: str
    message: str
    severity: Severity
    count: int
    rect: Rect
    places: tuple[Rect, ...]
    replay: Replay | None


@dataclass(frozen=True)
class Result:
    """What is reachable has a replay. Otherwise the actor's box stays `gap` pixels away at least,
    and is that near at the position `nearest`."""

    verdict: Verdict
    replay: Replay | None
    gap: int | None
    nearest: Point | None


@dataclass(frozen=True)
class Break:
    """The move that most nearly opens the way: it sets off at `start`, and misses `end` by
    `shortfall` pixels. The replay comes to it at `first_tick`. `further` more breaks lie beyond."""

    start: Point
    end: Point
    shortfall: int
    further: int
    first_tick: int
    replay: Replay


@dataclass(frozen=True)
class Leg:
    """A move from rest to rest, whose changes of buttons may each come in `window` ticks."""

    window: int
    miss: Miss
    at: Point
    first_tick: int
    ticks: int


@dataclass(frozen=True)
class Timing:
    """Of the most forgiving route that was found."""

    tightest: Leg
    legs: tuple[Leg, ...]

    @property
    def window(self) -> int:
        return self.tightest.window


@dataclass(frozen=True)
class Goal(Result):
    """`without_needs` is the result for reaching it without an item that it `needs`."""

    name: str
    broken_at: Break | None
    timing: Timing | None
    without_needs: Result | None


@dataclass(frozen=True)
class Item(Result):
    """`then_goal` says whether a goal can be reached with it."""

    name: str
    broken_at: Break | None
    then_goal: Verdict


@dataclass(frozen=True)
class Report:
    outcome: Outcome
    strict_outcome: Outcome
    """The outcome if warnings fail too."""
    goals: tuple[Goal, ...]
    items: tuple[Item, ...]
    route: Result | None
    """A game's way to a win, or the way past the patrols."""
    all_items: Result | None
    """Every item and then a goal in one run, where the level requires that."""
    traps: Traps
    doubtful_place: Point | None
    """Where traps are unknown because no way out was found from here."""
    findings: tuple[Finding, ...]
    notes: tuple[Finding, ...]
    """Advice, which never changes the outcome."""
    floor: dict[Verdict, Mask] = field(repr=False)
    """Where the actor can stand. The pixel (x, y - 1) stands for the position (x, y)."""
    trapped_floor: Mask | None = field(repr=False)
    places: tuple[Point, ...] = field(repr=False)
    """Where the player of a game has been."""
    states: int
    out_of_budget: bool

    def __bool__(self) -> bool:
        """True only for a pass, so that `assert verify(level)` checks the level."""
        return self.outcome == Outcome.PASS
