"""Builds the site: the page drawn in advance, a faster runtime, and a service worker."""

import base64
import hashlib
import json
import lzma
import re
import shutil
import tempfile
import tomllib
from pathlib import Path
from typing import NamedTuple

from page.app.drawing.html import h
from page.shell.layout import shell

from .licences import licences
from .patches import check_ios_is_spared, check_patches
from .setup import ROOT, program, run

MODULES = ROOT / "node_modules"
POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; object-src 'none'; "
    "base-uri 'none'; form-action 'none'"
)
_STYLESHEET = re.compile(r'\s*<link rel="stylesheet" href="(.+?)">')
_SCRIPTS = ("support.js", "start.js", "boot.js", "offline.js")
# Each is loaded on first use, from the address in the meta tag of its name.
_LIBRARIES = {"qr-library": "uqr/dist/index.mjs", "archive-library": "idb/build/index.js"}
_PYODIDE_SCRIPT = "pyodide.asm.js"
_XZ = {"id": lzma.FILTER_LZMA2, "preset": 6 | lzma.PRESET_EXTREME, "dict_size": 16 << 20}
Files = dict[str, bytes]


class Bytecode(NamedTuple):
    """Two zip files of compiled Python."""

    app: bytes
    library: bytes


def build_site(target: Path) -> str:
    """Builds the site in `target`, and returns its version."""
    return write_site(target, compile_python())


def compile_python() -> Bytecode:
    """Compiles the app and the standard library that it uses, with Pyodide under Node."""
    check_patches(MODULES)
    check_ios_is_spared(MODULES)
    with tempfile.TemporaryDirectory() as folder:
        run(program("node"), ROOT / "tools/compile.mjs", ROOT, folder)
        return Bytecode(
            app=Path(folder, "app.zip").read_bytes(),
            library=Path(folder, "python_stdlib.zip").read_bytes(),
        )


def write_site(target: Path, bytecode: Bytecode) -> str:
    """Writes the site around this bytecode, and returns its version."""
    page = (ROOT / "index.html").read_text("utf-8")
    runtime, runtime_files = _folder("runtime", _runtime(bytecode.library))
    sources = {f"{name}.js": (MODULES / path).read_bytes() for name, path in _LIBRARIES.items()}
    libraries, library_files = _folder("libraries", sources)
    app, app_files = _folder("app", _app(page, bytecode.app, runtime))
    site = dict(
        _packed_if_large(*file) for file in (runtime_files | library_files | app_files).items()
    )
    site |= {f"static/icons/{k}": v for k, v in _read(ROOT / "static/icons", "*").items()}
    site |= _read(ROOT / "static", "manifest.webmanifest")

    page = _page(page, site, runtime=runtime, libraries=libraries, app=app)
    worker = (ROOT / "static/sw.js").read_text("utf-8")
    release = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    version = f"{release}+{_digest({**site, '': (page + worker).encode()})}"
    page = _swap(page, "</head>", f"{h('meta', name='version', content=version)}</head>")

    # A packed file is kept unpacked, so it is listed by that name.
    checksums = {
        k.removesuffix(".xz"): _checksum(v) for k, v in {**site, "./": page.encode()}.items()
    }
    listing = {
        "files": checksums,
        "packed": _packed_sizes(site),
        "unpacker": f"{runtime}/unpack.js",
    }
    manifest = json.dumps({"version": version, **listing}, indent=2)
    site |= {
        "index.html": page.encode(),
        "sw.js": f"const RELEASE = {manifest};\n{worker}".encode(),
        "LICENSE.txt": (ROOT / "LICENSE").read_bytes(),
        "THIRD-PARTY-LICENSES.txt": licences().encode(),
        ".nojekyll": b"",
    }
    shutil.rmtree(target, ignore_errors=True)
    for path, data in site.items():
        (target / path).parent.mkdir(parents=True, exist_ok=True)
        (target / path).write_bytes(data)
    return version


def _read(folder: Path, *patterns: str) -> Files:
    return {file.name: file.read_bytes() for pattern in patterns for file in folder.glob(pattern)}


def _digest(files: Files) -> str:
    content = b"".join(path.encode() + data for path, data in sorted(files.items()))
    return hashlib.sha256(content).hexdigest()[:8]


def _checksum(data: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()


def _folder(kind: str, files: Files) -> tuple[str, Files]:
    """Puts files in a folder named for their content, so that no cache can mix two versions."""
    name = f"{kind}-{_digest(files)}"
    return name, {f"{name}/{path}": data for path, data in files.items()}


def _packed_if_large(path: str, data: bytes) -> tuple[str, bytes]:
    """The path and content of a file as it is served: WebAssembly and bytecode as xz."""
    if not path.endswith((".wasm", ".zip")):
        return path, data
    cached = MODULES / ".cache/foothold" / f"{_digest({Path(path).name: data})}.xz"
    if path.startswith("runtime") and cached.exists():  # It takes seconds, and seldom changes.
        return f"{path}.xz", cached.read_bytes()
    packed = lzma.compress(data, check=lzma.CHECK_CRC32, filters=[_XZ])
    if path.startswith("runtime"):
        cached.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=cached.parent, delete=False) as file:
            file.write(packed)
        Path(file.name).replace(cached)  # Whole or not at all, as two builds may run at once.
    return f"{path}.xz", packed


def _packed_sizes(site: Files) -> dict[str, int]:
    """The size of each packed file, smallest first, since they are unpacked one at a time."""
    sizes = {k.removesuffix(".xz"): len(data) for k, data in site.items() if k.endswith(".xz")}
    return dict(sorted(sizes.items(), key=lambda item: item[1]))


def _runtime(library: bytes) -> Files:
    pyodide = MODULES / "pyodide"
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    return {
        **_read(MODULES / "@pyscript/core/dist", "core.js", "core-*.js", "error-*.js"),
        **_read(pyodide, "pyodide.mjs", "pyodide.asm.wasm"),
        **_as_script((pyodide / "pyodide.asm.mjs").read_text("utf-8")),
        "pyodide-lock.json": json.dumps({**lock, "packages": {}}).encode(),
        "python_stdlib.zip": library,
        "unpack.js": _unpacker(),
    }


def _unpacker() -> bytes:
    library = (MODULES / "xz-decompress/dist/package/xz-decompress.min.js").read_bytes()
    ours = (ROOT / "static/unpack.js").read_bytes()
    # The library asks for `this`, which a module lacks.
    return b"(function(){%s\n}).call(self);\n%s" % (library, ours)


def _as_script(module: str) -> Files:
    """Turns Pyodide's module into a classic script, and a module that only waits for it.

    Chromium compiles a script once, when a service worker stores it, but a module at each start.
    """
    export = "export default _createPyodideModule;"
    script = _swap(module, export, "").replace("import.meta.url", "document.baseURI")
    return {
        _PYODIDE_SCRIPT: f'"use strict";{script}'.encode(),
        "pyodide.asm.mjs": f"await self.pyodideScript;{export}".encode(),
    }


def _app(page: str, bytecode: bytes, runtime: str) -> Files:
    config = tomllib.loads((ROOT / "pyscript.toml").read_text("utf-8"))
    config |= {"interpreter": f"./{runtime}/pyodide.mjs", "files": {"./app.zip": "/app.zip"}}
    return {
        **_read(ROOT / "static", *_SCRIPTS),
        "style.css": b"".join((ROOT / path).read_bytes() for path in _STYLESHEET.findall(page)),
        "app.zip": bytecode,
        **_read(ROOT / "pysrc", "main.py"),
        "pyscript.json": json.dumps(config).encode(),
    }


def _swap(page: str, pattern: str, new: str) -> str:
    page, found = re.subn(pattern, lambda match: new, page, count=1)
    if not found:
        raise SystemExit(f"The build replaces {pattern}, and can no longer find it.")
    return page


def _page(page: str, site: Files, *, runtime: str, libraries: str, app: str) -> str:
    downloads = {p: 0 for p in sorted(site) if p.endswith((".json", ".py"))} | _packed_sizes(site)
    unpacker, script = f"{runtime}/unpack.js", f"{runtime}/{_PYODIDE_SCRIPT}"
    modules = {p for p in site if p.startswith(runtime) and p.endswith("js")} - {unpacker, script}
    charset = '<meta charset="utf-8">'
    head = (
        h("meta", name="pyscript", content=f"{runtime}/core.js")
        + h("meta", name="downloads", content=json.dumps(downloads))
        + h("meta", name="pyodide-script", content=script)
        + h("meta", name="unpacker", content=unpacker)
        + h("meta", name="modules", content=" ".join(sorted(modules)))
        + h("link", rel="manifest", href="manifest.webmanifest")
    )
    swaps = {
        charset: charset + f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">',
        '<meta name="pyscript".*?>': head,
        **{
            f'<meta name="{name}".*?>': h("meta", name=name, content=f"{libraries}/{name}.js")
            for name in _LIBRARIES
        },
        f"(?:{_STYLESHEET.pattern})+": h("link", rel="stylesheet", href=f"{app}/style.css"),
        **{f"static/{name}": f"{app}/{name}" for name in _SCRIPTS},
        "pysrc/main.py": f"{app}/main.py",
        "pyscript.toml": f"{app}/pyscript.json",
        '<div id="app"></div>': h("div", shell(), id="app"),
    }
    for pattern, new in swaps.items():
        page = _swap(page, pattern, new)
    return page
