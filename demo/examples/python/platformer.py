"""A platformer on a painted PNG, which proves that its level can be finished before it starts.

Arrows run, Space jumps, R starts again, and P plays the proof. Paint on hills.png and run it again.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import pygame

import maskcast
from maskcast import Button

PICTURE = Path(__file__).with_name("hills.png")
KEYS = {
    pygame.K_LEFT: Button.LEFT,
    pygame.K_RIGHT: Button.RIGHT,
    pygame.K_DOWN: Button.DOWN,
    pygame.K_SPACE: Button.JUMP,
}
SKY, INK, HERO = "#bfe3f5", "#22303c", "#e8553d"


def prove(level: maskcast.Level) -> maskcast.Replay:
    """Gives a way to the goal, or ends the program with what is wrong."""
    report = maskcast.verify(level)
    if report.outcome != "pass" or report.goals[0].replay is None:
        reasons = [finding.message for finding in report.findings]
        sys.exit("\n".join([f"{PICTURE.name}: {report.outcome}", *reasons]))
    return report.goals[0].replay


def trail_of(level: maskcast.Level, proof: maskcast.Replay) -> list[maskcast.Point]:
    play = maskcast.Play(level)
    trail = []
    for buttons in proof.buttons():
        play.tick(buttons)
        trail.append(play.position)
    return trail


def draw(
    screen: pygame.Surface,
    picture: pygame.Surface,
    play: maskcast.Play,
    trail: list[maskcast.Point],
) -> None:
    screen.fill(SKY)
    screen.blit(picture, (0, 0))
    for item in play.level.items:
        if item.name in play.items:
            screen.fill(SKY, item.rect)
    for x, y in trail[::4]:
        pygame.draw.circle(screen, INK, (x, y - 12), 1)
    pygame.draw.rect(screen, HERO, play.box, border_radius=4)
    pygame.draw.circle(screen, "white", (play.position.x + 3 * play.facing, play.box.y + 6), 2)
    news = "You won!" if play.goal else "Ouch." if play.over else "The dots are the proof."
    words = f"Gems: {len(play.items)} of {len(play.level.items)}.  {news}  P plays it; R restarts."
    screen.blit(pygame.font.Font(None, 22).render(words, True, INK), (10, 10))


def main() -> None:
    level = maskcast.Level.load(PICTURE)  # with hills.ini
    proof = prove(level)
    trail = trail_of(level, proof)

    pygame.init()
    pygame.display.set_caption("Hills")
    screen = pygame.display.set_mode(level.world.size)
    picture = pygame.image.load(PICTURE).convert_alpha()
    clock = pygame.time.Clock()
    play = maskcast.Play(level)
    autopilot: Iterator[int] = iter(())
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.KEYDOWN and event.key in (pygame.K_r, pygame.K_p):
                play = maskcast.Play(level)
                autopilot = proof.buttons() if event.key == pygame.K_p else iter(())
        pressed = pygame.key.get_pressed()
        play.tick(next(autopilot, sum(button for key, button in KEYS.items() if pressed[key])))
        draw(screen, picture, play, trail)
        pygame.display.flip()
        clock.tick(maskcast.TICKS_PER_SECOND)


if __name__ == "__main__":
    main()
