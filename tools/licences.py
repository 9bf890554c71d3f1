"""The licences of all third-party code in the built site."""

import json

from .setup import ROOT

# Pyodide's npm package carries no licence file, so those texts are kept here.
_TEXTS = ROOT / "tools/licence-texts"
_PYODIDE = (
    "Source: https://github.com/pyodide/pyodide. It is built with Emscripten (MIT) and contains "
    "CPython, with the libraries listed at https://docs.python.org/3/license.html. Foothold's only "
    "changes are to compile the standard library to bytecode, to pack it into one "
    "file, to load pyodide.asm.mjs as a plain script, and to leave out unused modules and the "
    "package list."
)
_NOT_SHIPPED = ("ws", "@types/emscripten")


def licences() -> str:
    """The licence of each package that ships, with those inside PyScript's bundle."""
    sections = []
    for path, locked in json.loads((ROOT / "package-lock.json").read_bytes())["packages"].items():
        name = path.rpartition("node_modules/")[2]
        if not path or locked.get("dev") or name in _NOT_SHIPPED:
            continue
        author = json.loads((ROOT / path / "package.json").read_bytes()).get("author", "")
        files = sorted(_TEXTS.iterdir() if name == "pyodide" else (ROOT / path).glob("LICENSE*"))
        credit = ""
        if name == "pyodide":
            credit = _PYODIDE
        elif isinstance(author, str) and author:
            credit = f"By {author}."
        heading = f"{name} {locked['version']} ({locked['license']})\n{credit}"
        sections.append("\n\n".join([heading, *(file.read_text("utf-8") for file in files)]))
    return f"\n\n{'=' * 80}\n".join(["Third-party software in Foothold", *sections])
