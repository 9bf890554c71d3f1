"""Files that are committed, but written from the source: `python3 -m tools sync`."""

import json

from .rules_doc import rules_doc
from .setup import ROOT

# PyScript's editor, terminal and on-page error box are not wanted.
_PLUGINS = (
    "codemirror",
    "deprecations-manager",
    "donkey",
    "error",
    "py-editor",
    "py-game",
    "py-terminal",
)


def _pyscript_toml() -> str:
    """The unbuilt page's config, which names every module as [files] has no wildcards."""
    pyodide = json.loads((ROOT / "package.json").read_bytes())["dependencies"]["pyodide"]
    source = ROOT / "pysrc"
    modules = sorted(file.relative_to(source).as_posix() for file in source.glob("*/**/*.py"))
    lines = [
        "# Written by `python3 -m tools sync`.",
        f'interpreter = "https://cdn.jsdelivr.net/npm/pyodide@{pyodide}/pyodide.mjs"',
        f"plugins = {json.dumps([f'!{name}' for name in _PLUGINS])}",
        "",
        "[files]",
        *(f'"./pysrc/{module}" = "./{module}"' for module in modules),
    ]
    return "\n".join(lines) + "\n"


def _wanted() -> dict[str, str]:
    return {"pyscript.toml": _pyscript_toml(), "docs/rules.md": rules_doc()}


def stale() -> list[str]:
    return [path for path, text in _wanted().items() if (ROOT / path).read_text("utf-8") != text]


def write() -> None:
    for path, text in _wanted().items():
        (ROOT / path).write_text(text, "utf-8", newline="\n")
