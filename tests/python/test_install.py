"""Installing as a user does, into a new environment outside the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from scenes import CHECKOUT, MAPS

PROVE = """
import maskcast, sys
assert maskcast.__file__.startswith(sys.prefix), maskcast.__file__
print(maskcast.verify(sys.argv[1]).goals[0].verdict)
"""
# There may be no index to fetch the build tools from, so this environment's are used.
OFFLINE = ["--no-index", "--no-build-isolation"]


def run(*command, cwd, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return subprocess.run(
        command, cwd=cwd, env=environment | variables, capture_output=True, text=True, check=False
    )


def succeed(*command, cwd, **variables):
    done = run(*command, cwd=cwd, **variables)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def new_python(folder, *options):
    succeed(sys.executable, "-m", "venv", "--without-pip", *options, "fresh", cwd=folder)
    for name in "01-meadow.png", "01-meadow.ini", "12-mine.tmx", "12-mine.ini":
        shutil.copy(MAPS / name, folder)
    return folder / "fresh" / "bin" / "python"


@pytest.fixture(scope="module")
def git_url(tmp_path_factory):
    """Of a repository that holds the checkout as it is now."""
    folder = tmp_path_factory.mktemp("upstream")
    for name in "engine", "tools", "demo", "tests":
        shutil.copytree(CHECKOUT / name, folder / name)
    for name in "meson.build", "meson_options.txt", "pyproject.toml", "LICENSE":
        shutil.copy(CHECKOUT / name, folder)
    succeed("git", "init", "--quiet", cwd=folder)
    succeed("git", "add", ".", cwd=folder)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    succeed("git", *author, "-c", "commit.gpgsign=false", "commit", "-qm", "test", cwd=folder)
    return f"git+{folder.as_uri()}"


def only_libraries(folder, *names):
    """Variables under which pkg-config finds no others."""
    for name in names:
        found = succeed("pkg-config", "--variable=pcfiledir", name, cwd=folder).strip()
        shutil.copy(Path(found, f"{name}.pc"), folder)
    return {"PKG_CONFIG_LIBDIR": str(folder), "CMAKE": "false"}


def test_the_wheel_proves_levels_with_no_other_package(tmp_path):
    (wheel,) = Path(os.environ["MASKCAST_WHEELS"]).glob("*.whl")
    python = new_python(tmp_path)
    pip = [sys.executable, "-m", "pip", "--python", python]
    succeed(*pip, "install", "--no-index", wheel, cwd=tmp_path)
    for level in "01-meadow.png", "12-mine.tmx":
        assert succeed(python, "-c", PROVE, level, cwd=tmp_path) == "reachable\n"


def test_a_git_url_proves_a_level_and_names_what_tiled_lacks(tmp_path, git_url):
    python = new_python(tmp_path, "--system-site-packages")
    install = [python, "-m", "pip", "install", *OFFLINE, "-Csetup-args=-Doptimization=0", git_url]
    succeed(*install, cwd=tmp_path, **only_libraries(tmp_path, "stb", "zlib", "expat"))
    assert succeed(python, "-c", PROVE, "01-meadow.png", cwd=tmp_path) == "reachable\n"
    refusal = run(python, "-c", PROVE, "12-mine.tmx", cwd=tmp_path).stderr
    assert "these were missing: libjansson-dev, libzstd-dev" in refusal
