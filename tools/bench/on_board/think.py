"""Times Perfect on each of POSITIONS, which the host sets, with nothing else going on."""

import gc
import sys
import time

sys.path.insert(0, "/a")
gc.threshold(24000)

from engine_core import new_bot, new_game
from engine_core.registry import keep_only_bots_of

times = []
for name, players, anchors, moves in POSITIONS:
    keep_only_bots_of(name)
    game = new_game(name, anchors, players)
    for move in moves:
        game.push(move)
    gc.collect()
    gc.threshold(-1)
    time.sleep_us(0)
    start = time.ticks_us()
    for _ in new_bot("perfect").think(game):
        pass
    time.sleep_us(0)
    times.append(time.ticks_diff(time.ticks_us(), start))
print("result", times)
