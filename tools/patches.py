"""Stops the build when a patch no longer applies, or when Pyodide is unsafe on an iPhone.

docs/runtime.md describes each patch, under the name that it has here.
"""

import zipfile
from pathlib import Path

_PYSCRIPT = "@pyscript/core/dist/core-*.js"
_PYSCRIPT_PYTHON = "@pyscript/core/src/stdlib/pyscript/__init__.py"
_LOADER = "pyodide/pyodide.mjs"
_ENGINE = "pyodide/pyodide.asm.mjs"
_LOCK = "pyodide/pyodide-lock.json"
_SITE = "pyodide/python_stdlib.zip/site.py"

# For each patch, the files in node_modules that it relies on, and the text that each must have.
PATCHES: dict[str, dict[str, list[str]]] = {
    "IndexedDB stand-in": {
        _PYSCRIPT: ['prefix:"IDBMap"', "indexedDB.open(", ".getAllKeys()", "packages_cache"],
    },
    "No stack switching": {
        _ENGINE: ['"Suspending"in WebAssembly'],
    },
    "No worker hook": {
        _PYSCRIPT: ["worker:{onReady:", "onBeforeRunAsync:new ", "Function(`return(w,x)=>"],
    },
    "Fetch ahead": {
        _LOADER: ["{response:fetch(", "await fetch(", "pyodide.asm.wasm"],
    },
    "Empty package list": {
        _LOADER: ["pyodide-lock.json"],
        _LOCK: ['"packages"'],
    },
    "Compiled library": {
        _LOADER: ["python_stdlib.zip"],
    },
    "Collector off": {
        _SITE: ["import sitecustomize"],  # That installs the compiled library's bundle too.
    },
    "Compiled PyScript": {
        _PYSCRIPT: ["import pyscript as _pyscript"],
        _PYSCRIPT_PYTHON: ["from pyscript."],
    },
    "Compile ahead": {
        _LOADER: ["await WebAssembly.instantiateStreaming("],
    },
    "Classic script": {
        _LOADER: ["pyodide.asm.mjs"],
        _ENGINE: ["export default _createPyodideModule;", "import.meta.url"],
    },
}


# Pyodide's loader and its engine each compile a module with WebAssembly GC, unless these match.
IOS_CHECKS = ("/iPad|iPhone|iPod/.test(navigator.userAgent)", "navigator.maxTouchPoints>1")


def check_ios_is_spared(modules: Path) -> None:
    """Exits if Pyodide would give WebAssembly GC to an iPhone or an iPad."""
    for path in (_LOADER, _ENGINE):
        if not all(text in _read(modules, path) for text in IOS_CHECKS):
            raise SystemExit(
                f"{path} no longer keeps iPhones and iPads from WebAssembly GC, which crashes "
                "them. Pin a Pyodide that does: see docs/runtime.md."
            )


def check_patches(modules: Path) -> None:
    """Exits with a line for each text that a patch relies on and `modules` no longer has."""
    problems = []
    for patch, files in PATCHES.items():
        for path, texts in files.items():
            source = _read(modules, path)
            problems += [
                f'The patch "{patch}" no longer applies: {path} lacks {text!r}.'
                for text in texts
                if text not in source
            ]
    if problems:
        raise SystemExit("\n".join([*problems, "Mend or remove it: see docs/runtime.md."]))


def _read(modules: Path, path: str) -> str:
    """Reads the files that match a pattern, or one inside a zip. What is missing is empty."""
    archive, inside_zip, member = path.partition(".zip/")
    if not inside_zip:
        return "".join(file.read_text("utf-8") for file in modules.glob(path))
    try:
        with zipfile.ZipFile(modules / f"{archive}.zip") as files:
            return files.read(member).decode()
    except (FileNotFoundError, KeyError):
        return ""
