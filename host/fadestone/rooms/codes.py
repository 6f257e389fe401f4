"""Rooms' codes: four letters that survive being called across a room."""

import re
import secrets
import unicodedata
from collections.abc import Container

from fadestone.rooms.refusal import Refusal

# No vowels, so no words; and none of D, G, N, P, S and V, which sound like letters that are here.
LETTERS = "BCFHJKLMQRTWXYZ"
LENGTH = 4
_AWKWARD = re.compile(r"(.)\1|FCK|WTF|FML")  # "double K" is heard as "W K"
_TRIES = 1000


def new_code(taken: Container[str]) -> str:
    for _ in range(_TRIES):
        code = "".join(secrets.choice(LETTERS) for _ in range(LENGTH))
        if code not in taken and not _AWKWARD.search(code):
            return code
    raise Refusal("server-full", "This server has run out of codes.", "Try again later.")


def tidy_code(typed: str) -> str:
    """A code in any letter case or width, with spaces anywhere, as the server writes it."""
    code = "".join(unicodedata.normalize("NFKC", typed[:64]).split()).upper()
    if len(typed) > 64 or not re.fullmatch(f"[A-Z]{{{LENGTH}}}", code):
        raise Refusal("bad-code", "A room's code is four letters, such as KRTW.")
    return code
