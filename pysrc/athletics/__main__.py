"""`python -m athletics`."""

import io
import os
import sys

from ._cli import main

if isinstance(sys.stdout, io.TextIOWrapper):
    sys.stdout.reconfigure(errors="replace")  # A name may hold letters that the terminal lacks.
try:
    status = main()
    sys.stdout.flush()
except BrokenPipeError:  # Whoever was reading has gone, and Python would flush again as it exits.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    status = 1
sys.exit(status)
