"""One function for each command."""

import os
import random
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

from . import browsers, generated, setup
from .build import build_site
from .server import Server
from .setup import ROOT, run

DIST = ROOT / "dist"
_SLOW = ("tests/browser", "tests/athletics/test_packaging.py")  # A browser, and pip's downloads.
_RANDOM_PLAY = ("tests/page/test_any_play.py", "tests/page/routes/test_any_table.py")


def build() -> None:
    """write the whole site to dist/"""
    setup.node_packages()
    print(f"Built version {build_site(DIST)} in dist/")


def serve(host: str, port: int | None) -> None:
    """build the site and serve it"""
    build()
    for candidate in (8000, 0) if port is None else (port,):
        try:
            server = Server(DIST, host=host, port=candidate)
            break
        except OSError as error:
            problem = error
    else:
        sys.exit(f"Cannot listen on {host}: {problem.strerror}.")
    if host == "0.0.0.0":
        print(f"On this network: http://{socket.gethostname()}.local:{server.server_port}/")
        print("If a phone cannot find that name, use this computer's IP address in its place.")
    print(f"Foothold is at {server.url} (Ctrl+C stops it)", flush=True)
    with suppress(KeyboardInterrupt):
        server.serve_forever()


def test(
    quick: bool, all_browsers: bool, webkit: bool, seeds: int | None, paths: list[str]
) -> None:
    """run every test, browser tests included"""
    pytest = (setup.python(), "-m", "pytest", "-n", "2", "--dist", "worksteal")
    if seeds:
        fresh = " ".join(map(str, random.sample(range(10**6), seeds)))
        run(*pytest, *(paths or _RANDOM_PLAY), env={**os.environ, "FOOTHOLD_SEEDS": fresh})
        return
    if quick:
        run(*pytest, *(f"--ignore={path}" for path in _SLOW), *paths)
        return
    engines = []
    if webkit or all_browsers:
        engines.append("webkit")
    if all_browsers:
        engines.append("firefox")
    environment = _browser_environment()
    for engine in engines:
        browsers.prepare(engine)
    environment["FOOTHOLD_ENGINES"] = ",".join(engines)
    run(*pytest, *paths, env=environment)


def check() -> None:
    """lint, type-check, and check the import rules and generated files"""
    setup.node_packages()
    python = setup.python()
    run(python, "-m", "ruff", "check", ".")
    run(python, "-m", "ruff", "format", "--check", ".")
    run(python, "-m", "mypy")
    run(python.parent / "lint-imports", "--no-cache", env={**os.environ, "PYTHONPATH": "pysrc"})
    run(setup.program("npx"), "--no", "--", "biome", "ci", "--error-on-warnings")
    # Named, as actionlint would look for them by way of .git, which a download lacks.
    run(setup.actionlint(), *ROOT.glob(".github/workflows/*.yml"))
    if stale := generated.stale():
        sys.exit(f"Out of date: {', '.join(stale)}. Run: python3 -m tools sync")


def sync() -> None:
    """rewrite the generated files: pyscript.toml and docs/rules.md"""
    generated.write()


def bench(measures: list[str]) -> None:
    """measure the built site against its speed targets"""
    run(setup.python(), "-m", "tools.bench", *measures, env=_browser_environment())


def pictures() -> None:
    """retake the screenshots in docs/, and draw the app's icons"""
    run(setup.python(), "-m", "tools.pictures", env=_browser_environment())


def _browser_environment() -> dict[str, str]:
    setup.node_packages()
    return {**os.environ, browsers.CHROMIUM_SETTING: browsers.chromium()}


ALL: dict[str, Callable[..., None]] = {
    command.__name__: command for command in (serve, build, test, check, sync, bench, pictures)
}
