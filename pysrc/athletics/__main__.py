"""`python -m athletics`."""

import io
import sys

from ._cli import main

if isinstance(sys.stdout, io.TextIOWrapper):
    sys.stdout.reconfigure(errors="replace")  # A name may hold letters that the terminal lacks.
sys.exit(main())
