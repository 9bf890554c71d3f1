"""The guard on our patches. The build for the browser tests runs it on the real packages."""

import re
import zipfile
from collections import defaultdict

import pytest

from tools import build
from tools.patches import IOS_CHECKS, PATCHES, check_patches
from tools.setup import ROOT

NEEDS = [
    (patch, path, text)
    for patch, files in PATCHES.items()
    for path, texts in files.items()
    for text in texts
]


def install(modules, needs):
    """Writes packages that have only these texts."""
    sources = defaultdict(str)
    for _, path, text in needs:
        sources[path] += f"{text}\n"
    for path, source in sources.items():
        name, inside_zip, member = path.partition(".zip/")
        file = modules / name.replace("*", "hash")
        file.parent.mkdir(parents=True, exist_ok=True)
        if inside_zip:
            with zipfile.ZipFile(f"{file}.zip", "a") as archive:
                archive.writestr(member, source)
        else:
            file.write_text(source, "utf-8")
    return modules


def named_in(failure):
    return set(re.findall(r'The patch "(.+?)" no longer applies', str(failure.value)))


def test_packages_that_have_every_text_pass(tmp_path):
    check_patches(install(tmp_path, NEEDS))


@pytest.mark.parametrize(("patch", "path", "text"), NEEDS)
def test_a_text_that_is_gone_names_its_patch_and_no_other(tmp_path, patch, path, text):
    install(tmp_path, [need for need in NEEDS if need != (patch, path, text)])
    with pytest.raises(SystemExit, match=re.escape(f"{path} lacks {text!r}")) as failure:
        check_patches(tmp_path)
    assert named_in(failure) == {patch}


def test_the_build_names_every_patch_whose_files_are_gone_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "MODULES", tmp_path)
    with pytest.raises(SystemExit) as failure:
        build.build_site(tmp_path / "dist")
    assert named_in(failure) == set(PATCHES)
    assert not (tmp_path / "dist").exists()


def test_the_manual_lists_exactly_the_patches_that_are_guarded():
    manual = (ROOT / "docs/runtime.md").read_text("utf-8")
    assert re.findall(r"^\| \*\*(.+?)\*\*", manual, re.MULTILINE) == list(PATCHES)


@pytest.mark.parametrize("unsafe", ["pyodide/pyodide.mjs", "pyodide/pyodide.asm.mjs"])
@pytest.mark.parametrize("lost", IOS_CHECKS)
def test_the_build_stops_if_pyodide_loses_its_check_for_ios(tmp_path, monkeypatch, unsafe, lost):
    paths = ("pyodide/pyodide.mjs", "pyodide/pyodide.asm.mjs")
    checks = [("", path, text) for path in paths for text in IOS_CHECKS]
    checks.remove(("", unsafe, lost))
    monkeypatch.setattr(build, "MODULES", install(tmp_path, NEEDS + checks))
    with pytest.raises(SystemExit, match=f"{unsafe} no longer keeps iPhones"):
        build.build_site(tmp_path / "dist")
