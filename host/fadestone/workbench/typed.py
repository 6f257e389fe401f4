"""Values as people type them, in a scenario or on the page."""

import re

_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def fault_value(text: str) -> bool | float | str:
    """A fault's parameter as a switch or a number if it reads as one. `Faults` checks the rest."""
    word = text.strip().lower()
    if re.fullmatch(r"[-+]?[0-9]{0,12}\.?[0-9]{1,12}", word):
        return float(word)
    return _SWITCHES.get(word, word)
