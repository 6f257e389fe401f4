"""What a room tells its players: all that is needed to draw it without knowing a rule."""

from typing import Any

from engine_core.games.base import Game
from engine_core.games.fading import Fading
from engine_core.games.tackle import SLOTS, Tackle
from engine_core.match import Match
from fadestone.rooms.room import Room
from fadestone.rooms.schedule import Schedule

State = dict[str, Any]


def room_state(room: Room, schedule: Schedule) -> State:
    """The fields are listed in docs/rooms-protocol.md. Only boards are sent `snapshot`."""
    seats = [
        seat and {"name": seat.name, "presence": schedule.presence(n), "again": seat.wants_again}
        for n, seat in enumerate(room.seats)
    ]
    match = room.match
    return {
        "code": room.code,
        "options": room.options,
        "phase": room.phase,
        "seats": seats,
        "ply": room.ply,
        "timer_s": schedule.length_s(room),
        "match": match and _match_state(match, room.phase),
        # The seed stays here: it would tell who starts a match.
        "snapshot": match and match.snapshot() | {"seed": 0},
    }


def _match_state(match: Match, phase: str) -> State:
    state, game = match.describe(), match.game
    moves = state.pop("moves")  # their order would give a hidden fade away
    del state["game"], state["options"]
    if phase != "turn":
        state["legal"] = []
    hidden = isinstance(game, Fading) and match.options["fade"] == "hidden"
    state["last"] = moves[-1] if moves and not hidden else None
    return state | {"width": game.width} | _pieces(game)


def _pieces(game: Game) -> State:
    seats = range(game.players)
    places = range(SLOTS if isinstance(game, Tackle) else game.width**2)
    state: State = {
        "pieces": {game.place_name(at): seat for at in places if (seat := game.owner(at)) >= 0}
    }
    if isinstance(game, Tackle):
        state["hands"] = [[game.in_hand(seat, size) for size in range(3)] for seat in seats]
        state["tackles"] = [game.tackle_left(seat) for seat in seats]
    elif isinstance(game, Fading):
        anchored = [game.anchored_cup(seat) for seat in seats]
        state["anchored"] = [game.place_name(cup) for cup in anchored if cup >= 0]
        state["hands"] = [[game.in_hand(seat)] for seat in seats]
        state["stones_left"] = game.stones_left()
    return state
