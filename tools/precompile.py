"""Packs the app, and as much of the standard library as it uses, as bytecode.

compile.mjs runs this inside Pyodide. As published, the library is source, and is compiled again
on every start.
"""

import ast
import importlib
import importlib.util
import marshal
import sys
import zipfile
from collections.abc import Iterable, Iterator
from importlib.machinery import ModuleSpec
from pathlib import Path

CHECKOUT, OUTPUT = Path("/checkout"), Path("/output")
PYSCRIPT = CHECKOUT / "node_modules/@pyscript/core/src/stdlib/pyscript"
# What the library itself imports only when it needs it: codecs, and the paths that report errors.
LATE = (
    "encodings.ascii",
    "encodings.cp1252",
    "encodings.cp437",
    "encodings.unicode_escape",
    "encodings.utf_8_sig",
    "linecache",
    "tokenize",
    "traceback",
    "warnings",
)
# Python runs this as it starts. docs/runtime.md lists what it does.
SITECUSTOMIZE = b"""
import gc
import bundles

# Start-up makes much and frees little, so the collector is off until the page is ready.
gc.disable()
bundles.install(__loader__.archive)
"""
# What is imported before that has run, and so cannot be in a bundle.
EARLY = ("bundles.py", "sitecustomize.py", "encodings/", "importlib/__init__.py", "types.py")


def imports(files: Iterable[Path]) -> Iterator[str]:
    """Every module that these files name, inside functions too."""
    for file in files:
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.module


def without_signatures(source: bytes) -> ast.Module:
    """Parses a module, and drops its functions' annotations. Each set is more code to load."""
    module = ast.parse(source)
    for node in ast.walk(module):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return module


def compiled(name: str, source: bytes) -> bytes:
    # Pyodide reads its own docstrings as it starts.
    optimize = 1 if name.lstrip("_").startswith("pyodide") else 2
    is_ours = name.startswith(("athletics/", "page/"))
    module = without_signatures(source) if is_ours else source
    return marshal.dumps(compile(module, name, "exec", dont_inherit=True, optimize=optimize))


def pack(target: Path, sources: dict[str, bytes]) -> None:
    """Writes a zip that `bundles.py` can read."""
    members, modules = {}, {}
    for name, source in sorted(sources.items()):
        code = compiled(name, source)
        if name.startswith(EARLY):
            # Flag 1 marks a hash-based file that is never checked against its source.
            header = importlib.util.MAGIC_NUMBER + b"\1\0\0\0" + importlib.util.source_hash(source)
            members[f"{name}c"] = header + code
        else:
            module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            modules[module] = name.endswith("/__init__.py"), code
    members["modules"] = marshal.dumps(modules)
    with zipfile.ZipFile(target, "w") as archive:  # Not deflated: the build packs it whole.
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content)  # No date, so builds repeat exactly.


def main() -> None:
    source = CHECKOUT / "pysrc"
    command_line = ("__main__.py", "_cli.py", "main.py")
    app = [file for file in source.rglob("*.py") if file.name not in command_line]
    files = {str(file.relative_to(source)): file.read_bytes() for file in app}
    files |= {f"pyscript/{file.name}": file.read_bytes() for file in PYSCRIPT.glob("*.py")}
    pack(OUTPUT / "app.zip", files)

    for name in (*imports([*app, *PYSCRIPT.glob("*.py")]), *LATE):
        if name.partition(".")[0] in (*sys.stdlib_module_names, "pyodide"):
            importlib.import_module(name)
    library = next(path for path in sys.path if path.endswith(".zip"))
    # A module that is frozen into the interpreter has no file as its origin, and needs no copy.
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    paths = [spec.origin for spec in specs if isinstance(spec, ModuleSpec) and spec.origin]
    used = {file.removeprefix(f"{library}/") for file in paths if file.startswith(library)}
    with zipfile.ZipFile(library) as archive:
        present = used.intersection(archive.namelist())
        files = {name: archive.read(name) for name in present}
    files["bundles.py"] = (CHECKOUT / "tools/bundles.py").read_bytes()
    pack(OUTPUT / "python_stdlib.zip", {**files, "sitecustomize.py": SITECUSTOMIZE})


if __name__ == "__main__":
    main()
