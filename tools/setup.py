"""Installs what the commands need, inside the checkout, and says plainly when it cannot."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
_NODE = "Install Node.js 20 or later, which comes with npm: https://nodejs.org"


def run(*command: str | Path, env: Mapping[str, str] | None = None, hint: str = "") -> None:
    if code := subprocess.run(command, cwd=ROOT, env=env, check=False).returncode:
        print(f"Failed: {' '.join(map(str, command))}\n{hint}".strip(), file=sys.stderr)
        sys.exit(code)


def program(name: str) -> str:
    if not (found := shutil.which(name)):
        sys.exit(f"{name} is missing. {_NODE}")
    return found


def _once(stamp: Path, wanted: Path, install: Callable[[], None]) -> None:
    """Installs again only when the list of what is wanted has changed."""
    digest = hashlib.sha256(wanted.read_bytes()).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest:
        install()
        stamp.write_text(digest)


def node_packages() -> None:
    version = subprocess.check_output([program("node"), "--version"], text=True).strip()
    if int(version.lstrip("v").partition(".")[0]) < 20:
        sys.exit(f"Node.js {version} is too old. {_NODE}")
    _once(
        ROOT / "node_modules/.foothold",
        ROOT / "package-lock.json",
        lambda: run(program("npm"), "ci", "--include=dev", hint="npm needs the network once."),
    )


def python() -> Path:
    """The Python of a virtual environment that has the test and lint tools."""
    executable = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    requirements = ROOT / "tools/requirements.txt"

    def install() -> None:
        run(sys.executable, "-m", "venv", VENV, hint="On Debian, install python3-venv.")
        run(executable, "-m", "pip", "install", "-qq", "-r", requirements)

    _once(VENV / ".foothold", requirements, install)
    return executable


def debian(*packages: str) -> bool:
    """Installs Debian packages if that can be done without asking for a password."""
    if not shutil.which("apt-get"):
        return False
    sudo = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if sudo and not shutil.which("sudo"):
        return False
    print(f"Installing {', '.join(packages)}", flush=True)
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    steps = ([*apt, "update"], [*apt, "install", "-y", *packages])
    return all(
        subprocess.run(s, stdout=subprocess.DEVNULL, check=False).returncode == 0 for s in steps
    )


def conda_program(name: str) -> str | None:
    """A program on PATH, or else from conda-forge where micromamba is at hand."""
    home = VENV / "programs" / name
    found = shutil.which(name) or shutil.which(name, path=home / "bin")
    if not found and (micromamba := shutil.which("micromamba")):
        run(micromamba, "create", "-qy", "-p", home, "-c", "conda-forge", name)
        found = shutil.which(name, path=home / "bin")
    return found


def actionlint() -> str:
    return conda_program("actionlint") or sys.exit(
        "actionlint is missing. Put it on PATH, or install micromamba so that it can be fetched."
    )
