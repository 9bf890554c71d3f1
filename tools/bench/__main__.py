"""Prints each figure beside its target, as a Markdown table. Arguments name the measures to run."""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from ..build import build_site
from . import measures
from .rig import Rig

chosen = sys.argv[1:]
with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    build_site(Path(folder, "site/foothold"))
    with Rig(playwright, Path(folder)) as rig:
        print("| Measure | Measured | Target | Met |\n|---|---|---|---|")
        for measure in measures.ALL:
            if chosen and measure.__name__ not in chosen:
                continue
            for name, measured, target, met in measure(rig):
                verdict = target and ("yes" if met else "NO")
                print(f"| {name} | {measured} | {target} | {verdict} |", flush=True)
