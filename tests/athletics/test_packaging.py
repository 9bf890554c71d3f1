"""Installing the package as a bot's author would. The build fetches hatchling from the index."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check")
ENV = {k: v for k, v in os.environ.items() if k != "PYTHONPATH" and not k.startswith("GIT_")}


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=ENV, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(source):
    run(*PIP, "wheel", "--no-deps", "--wheel-dir", "dist", ".", cwd=source)
    (built,) = source.glob("dist/*.whl")
    return built


def git_url(source):
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org")
    run(*git, "init", cwd=source)
    run(*git, "add", ".", cwd=source)
    run(*git, "commit", "--no-gpg-sign", "-m", "The working tree", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_pip_installs_a_working_command_and_nothing_else(package, tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(ROOT / "pysrc", source / "pysrc", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, source)
    run(*PIP, "install", "--no-compile", "--target", site, package(source), cwd=tmp_path)

    assert [path.name for path in site.iterdir() if path.suffix != ".dist-info"] == ["athletics"]
    assert (site / "athletics" / "py.typed").exists()
    # With -S, Python sees only the standard library and the folder that it runs in.
    command = (sys.executable, "-S", "-m", "athletics", "sr3/run", "--given", "5 4 1", "--json")
    assert json.loads(run(*command, cwd=site))["facts"]["meters_per_turn"] == 15
