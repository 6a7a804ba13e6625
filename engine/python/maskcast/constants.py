"""The library's named values. Those that are words compare equal to their text."""

from enum import IntEnum, IntFlag, StrEnum

TICKS_PER_SECOND = 60


class Button(IntFlag):
    LEFT = 1 << 0
    RIGHT = 1 << 1
    UP = 1 << 2
    DOWN = 1 << 3
    JUMP = 1 << 4
    DASH = 1 << 5


class Category(IntFlag):
    """Each names a layer of a world, and an extra solid has any mix of them."""

    SOLID = 1 << 0
    STEEL = 1 << 1
    ONE_WAY = 1 << 2
    HAZARD = 1 << 3
    SPRING = 1 << 4
    GOAL = 1 << 5
    ITEM = 1 << 6
    LADDER = 1 << 7
    WATER = 1 << 8
    ICE = 1 << 9
    BELT_LEFT = 1 << 10
    BELT_RIGHT = 1 << 11
    LINK = 1 << 12
    DOORWAY = 1 << 13
    DIGGABLE = SOLID | SPRING | ONE_WAY

    @classmethod
    def sensor(cls, index: int) -> "Category":
        """One of the 16 categories that are the game's own."""
        if not 0 <= index < 16:
            raise ValueError(f"sensors are numbered from 0 to 15, not {index}")
        return cls(1 << (16 + index))


class Event(IntFlag):
    """What happened in a tick."""

    JUMPED = 1 << 0
    LANDED = 1 << 1
    HIT_WALL = 1 << 2
    HIT_CEILING = 1 << 3
    LEFT_GROUND = 1 << 4
    AIR_JUMPED = 1 << 5
    SPRUNG = 1 << 6
    DROPPED = 1 << 7
    GRABBED = 1 << 8
    CLIMBED = 1 << 9
    SLID = 1 << 10
    PUSHED = 1 << 11
    CRUSHED = 1 << 12
    FREED = 1 << 13
    STUCK = 1 << 14
    DIED = 1 << 15
    GOAL = 1 << 16
    ITEM = 1 << 17
    DOOR = 1 << 18
    KNOCKED = 1 << 19
    BOUNCED = 1 << 20
    RESTED = 1 << 21
    LEFT_MAP = 1 << 22
    WALL_JUMPED = 1 << 23
    WALL_SLID = 1 << 24
    DASHED = 1 << 25
    ENTERED_WATER = 1 << 26
    LEFT_WATER = 1 << 27
    LINKED = 1 << 28
    WRAPPED = 1 << 29
    GRANTED = 1 << 30


class Side(IntFlag):
    LEFT = 1 << 0
    RIGHT = 1 << 1
    TOP = 1 << 2
    BOTTOM = 1 << 3


class Edge(IntEnum):
    """What lies past an edge of the map."""

    WALL = 0
    OPEN = 1
    KILL = 2
    WRAP = 3


class Response(IntEnum):
    """What a free body does when it hits something."""

    GO_BACK = 0
    SLIDE = 1
    BOUNCE_AXIS = 2
    BOUNCE_NORMAL = 3
    STOP = 4


class GameStatus(IntEnum):
    """What a game's `step` gives."""

    GOING = 0
    WON = 1
    LOST = 2


class Mode(StrEnum):
    WALK = "walk"
    JUMP = "jump"
    FALL = "fall"
    HANG = "hang"
    DEAD = "dead"
    CLIMB = "climb"
    WALL_SLIDE = "wall_slide"
    WALL_JUMP = "wall_jump"
    DASH = "dash"
    SWIM = "swim"


class Verdict(StrEnum):
    """A replay shows what is reachable, and what is unreachable has been proved so."""

    UNKNOWN = "unknown"
    REACHABLE = "reachable"
    UNREACHABLE = "unreachable"


class Outcome(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    UNKNOWN = "unknown"


class Traps(StrEnum):
    """Whether there is a softlock. NONE is a proof."""

    UNKNOWN = "unknown"
    FOUND = "found"
    NONE = "none"


class Severity(StrEnum):
    NOTE = "note"
    WARNING = "warning"
    ERROR = "error"


class Miss(StrEnum):
    """The worst that comes of pressing or releasing just outside a window."""

    RETRY = "retry"
    DEATH = "death"
    TRAP = "trap"
