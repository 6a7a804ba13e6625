"""The example game, and the code in the manual."""

import re
import runpy
import shutil
from unittest import mock

import pygame
import pytest

import maskcast
from scenes import CHECKOUT

EXAMPLE = CHECKOUT / "demo" / "examples" / "python"


def test_the_platformer_plays_its_proof_to_the_flag():
    frames = [[pygame.event.Event(pygame.KEYDOWN, key=pygame.K_p)], *[[]] * 600]
    runs, start_play = [], maskcast.Play
    with (
        mock.patch("pygame.event.get", side_effect=[*frames, [pygame.event.Event(pygame.QUIT)]]),
        mock.patch("pygame.time.Clock"),
        mock.patch("maskcast.Play", lambda level: runs.append(start_play(level)) or runs[-1]),
    ):
        example = runpy.run_path(str(EXAMPLE / "platformer.py"), run_name="example")
        example["main"]()
    assert runs[-1].goal is not None
    box = pygame.Rect(runs[-1].box)
    assert pygame.display.get_surface().get_at(box.center) == pygame.Color(example["HERO"])


def test_the_platformer_refuses_a_level_that_cannot_be_finished(tmp_path):
    shutil.copytree(EXAMPLE, tmp_path, dirs_exist_ok=True)
    with (tmp_path / "hills.ini").open("a") as settings:
        settings.write("jump_height = 10\n")
    with pytest.raises(SystemExit, match=r"hills\.png: fail"):
        runpy.run_path(str(tmp_path / "platformer.py"), run_name="__main__")


def test_the_manuals_code_runs_and_prints_what_it_says(tmp_path, monkeypatch, capsys):
    shutil.copytree(EXAMPLE, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    manual = (CHECKOUT / "docs" / "python.md").read_text()
    code = "\n".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL))
    exec(code, {})
    said = re.findall(r"print\(.*\)  # (.*)", code)
    assert said
    assert capsys.readouterr().out.splitlines() == said
