"""Internal. Development commands: `python3 -m tools --help`."""

import sys
from pathlib import Path

# The build draws the page with the page's own code.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "pysrc"))
