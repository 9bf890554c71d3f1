"""The first release, out of this repository's history, for the tests and the benchmark."""

import io
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from .build import MODULES
from .setup import ROOT, program

COMMIT = "c942beb"


def check_out(folder: Path) -> Path:
    command = [program("git"), "-c", "core.autocrlf=false", "archive", "--format=zip", COMMIT]
    found = subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
    if found.returncode:
        sys.exit(f"This needs commit {COMMIT}. Use a git clone, and run: git fetch --unshallow")
    zipfile.ZipFile(io.BytesIO(found.stdout)).extractall(folder)
    return folder


def build(folder: Path) -> Path:
    """Returns its site."""
    check_out(folder)
    unused = shutil.ignore_patterns("@biomejs", "axe-core", ".bin", ".cache")
    shutil.copytree(MODULES, folder / "node_modules", ignore=unused)
    script = "import pathlib, tools.build; tools.build.build_site(pathlib.Path('dist'))"
    subprocess.run([sys.executable, "-c", script], cwd=folder, check=True)
    return folder / "dist"
