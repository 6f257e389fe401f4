"""Kills the server in mid-play, again and again, and checks that no room forgets a move."""

import argparse
import asyncio
import random
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import aiohttp

from fadestone.rooms.client import Connection, Message, Server, Unreachable
from fadestone.rooms.refusal import Refusal
from tools.rooms.process import KINDS, serving

_LONGEST_LIFE_S = 0.15


@dataclass
class Tally:
    kills: int = 0
    acknowledged: int = 0
    cut_short: int = 0  # moves sent, and not yet answered at a kill
    lost: list[str] = field(default_factory=list)


@dataclass
class Ledger:
    """What one room's players know, apart from the server: each move that they were told of."""

    tickets: list[Message]
    moves: dict[int, str] = field(default_factory=dict)  # by ply
    has_moved: asyncio.Event = field(default_factory=asyncio.Event)

    def check(self, room: Message) -> list[str]:
        """What is missing from a room that has just been read back from the disk."""
        held = room["snapshot"]["moves"]
        first = room["ply"] - len(held)  # earlier rounds have become the score
        return [
            f"room {room['code']} lost {move}, its move {ply}"
            for ply, move in self.moves.items()
            if ply >= room["ply"] or (ply >= first and held[ply - first] != move)
        ]


async def run(kills: int, seed: int, data: Path) -> Tally:
    tally, chance = Tally(), random.Random(seed)
    ledgers: list[Ledger] = []
    async with aiohttp.ClientSession() as http:
        while True:
            async with serving(data) as (process, url):
                server = Server(http, url)
                ledgers = ledgers or [await _open_room(server, *kind) for kind in KINDS]
                seats = [
                    (ledger, await server.connect(ticket, board=True))
                    for ledger in ledgers
                    for ticket in ledger.tickets
                ]
                for ledger, seat in seats:
                    ledger.has_moved.clear()
                    if seat.seat == 0:  # the first to connect, so the room was still paused
                        tally.lost += ledger.check((await seat.update())["room"])
                if tally.kills < kills and not tally.lost:
                    async with asyncio.timeout(120), asyncio.TaskGroup() as group:
                        for ledger, seat in seats:
                            group.create_task(_play(seat, ledger, tally, chance))
                        for ledger in ledgers:
                            await ledger.has_moved.wait()
                        await asyncio.sleep(chance.uniform(0, _LONGEST_LIFE_S))
                        process.kill()
                        await process.wait()
                for _, seat in seats:
                    await seat.close()
                if process.returncode is None:
                    return tally
                tally.kills += 1


async def _open_room(server: Server, people: int, options: Message) -> Ledger:
    tickets = [await server.create("Red", options | {"timer": 600})]
    tickets += [await server.sit(tickets[0]["code"], "Guest") for _ in range(people - 1)]
    creator = await server.connect(tickets[0])
    await creator.ask("start")
    await creator.close()
    return Ledger(tickets)


async def _play(seat: Connection, ledger: Ledger, tally: Tally, chance: random.Random) -> None:
    """As fast as the server answers, until it dies."""
    with suppress(Unreachable):
        while True:
            room = seat.room
            if room["phase"] == "turn" and room["match"]["turn"] == seat.seat:
                move = chance.choice(room["match"]["legal"])
                tally.cut_short += 1
                await seat.ask("move", move=move, ply=room["ply"])
                tally.cut_short -= 1
                tally.acknowledged += 1
                ledger.moves[room["ply"]] = move
                ledger.has_moved.set()
            elif room["phase"] == "match-over" and not room["seats"][seat.seat]["again"]:
                with suppress(Refusal):  # the next match may have begun meanwhile
                    await seat.ask("again")
            else:
                update = await seat.update()
                for event in update["events"]:
                    if event["event"] == "move":
                        ledger.moves[update["room"]["ply"] - 1] = event["move"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        tally = asyncio.run(run(arguments.kills, arguments.seed, Path(folder, "rooms.db")))
    print(
        f"{tally.kills} kills in {len(KINDS)} rooms: {tally.acknowledged} moves acknowledged, "
        f"{tally.cut_short} more under way at a kill, {len(tally.lost)} lost",
        *tally.lost,
        sep="\n",
    )
    sys.exit(bool(tally.lost))


if __name__ == "__main__":
    main()
