"""A bot's process: a position a line in, a move a line out. It ends when the server does."""

import json
import os
import secrets
import sys

from engine_core import new_bot
from engine_core.match import Match


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(5)  # people's moves come first
    for line in sys.stdin:
        level, snapshot = json.loads(line)
        match = Match.restore(snapshot)
        bot = new_bot(level, secrets.randbits(30), hidden=match.options["fade"] == "hidden")
        try:
            print(match.game.notation(bot.choose(match.game)), flush=True)
        except BrokenPipeError:
            os._exit(0)


if __name__ == "__main__":
    main()
