"""The first release, out of this repository's history."""

import io
import subprocess
import zipfile

from tools.setup import ROOT

COMMIT = "c942beb"


def check_out(folder):
    archive = subprocess.check_output(["git", "archive", "--format=zip", COMMIT], cwd=ROOT)
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    return folder
