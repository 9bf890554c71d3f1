"""The two versions of the site that the tests serve, each built once for all the workers."""

import io
import zipfile

from filelock import FileLock

from tools.build import Bytecode, compile_python, write_site

# Of one length, as bytecode keeps the length of each string.
OLD_WORDS, NEW_WORDS = "The odds", "New odds"


def this_version(shared):
    return _once(shared / "dist", lambda folder: write_site(folder, _bytecode(shared)))


def next_version(shared):
    """The same site, but that its Python says NEW_WORDS."""

    def write(folder):
        bytecode = _bytecode(shared)
        write_site(folder, bytecode._replace(app=_reworded(bytecode.app)))

    return _once(shared / "next", write)


def _bytecode(shared):
    def write(folder):
        bytecode = compile_python()
        (folder / "app").write_bytes(bytecode.app)
        (folder / "library").write_bytes(bytecode.library)

    folder = _once(shared / "bytecode", write)
    return Bytecode(app=(folder / "app").read_bytes(), library=(folder / "library").read_bytes())


def _reworded(app):
    assert OLD_WORDS.encode() in app
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(app)) as old, zipfile.ZipFile(output, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(OLD_WORDS.encode(), NEW_WORDS.encode()))
    return output.getvalue()


def _once(folder, write):
    """Returns the folder, which the first worker to ask has filled with `write`."""
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            unfinished = folder.with_suffix(".unfinished")
            unfinished.mkdir(exist_ok=True)
            write(unfinished)
            unfinished.rename(folder)
    return folder
