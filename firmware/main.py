"""Starts the code in the active slot. An update replaces /slot and leaves this file alone."""

import sys

with open("/slot") as pointer:
    sys.path.insert(0, "/" + pointer.read().strip())

from fadeboard.boot import run

run()
