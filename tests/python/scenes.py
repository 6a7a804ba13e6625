"""What the tests share."""

from pathlib import Path

from maskcast import Button, GameStatus, Level, Mask, Side, World

CHECKOUT = Path(__file__).resolve().parents[2]
MAPS = CHECKOUT / "maps"
MEADOW = MAPS / "01-meadow.png"
FLOOR = 180


def from_art(*rows):
    return Mask.from_buffer(bytes(c == "#" for c in "".join(rows)), (len(rows[0]), len(rows)))


def art(mask):
    text = mask.to_bytes(ord("#"), ord(".")).decode()
    return [text[start : start + mask.width] for start in range(0, len(text), mask.width)]


def room(*blocks):
    """320 by 200, with a floor."""
    terrain = Mask((320, 200))
    for block in (0, FLOOR, 320, 20), *blocks:
        terrain.fill(block)
    return World(terrain)


def step_level(height, settings=None):
    """The goal is on a step. The actor jumps 64 pixels."""
    top = FLOOR - height
    given = {"level.spawn": (30, FLOOR), "goal exit.rect": (290, top - 20, 10, 20)}
    return Level(room((200, top, 120, height)), given | (settings or {}))


class Hopper:
    """A game with movement of its own. It is won at the right, and can hop 55 pixels."""

    buttons = Button.LEFT | Button.RIGHT | Button.JUMP

    def __init__(self, world):
        self.world = world
        self.box, self.fall, self.grounded = (20, FLOOR - 16, 10, 16), 0, True

    def step(self, buttons):
        jumps = self.grounded and buttons & Button.JUMP
        self.fall = -10 if jumps else min(self.fall + 1, 8)
        across = 3 * (bool(buttons & Button.RIGHT) - bool(buttons & Button.LEFT))
        move = self.world.move(self.box, (across, self.fall))
        self.box, self.grounded = tuple(move.box), Side.BOTTOM in move.sides
        return GameStatus.WON if move.box.x > 300 else GameStatus.GOING

    def where(self):
        return self.box

    def save(self):
        return self.box, self.fall, self.grounded

    def load(self, state):
        self.box, self.fall, self.grounded = state
