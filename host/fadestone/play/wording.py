"""What the terminal says about a match. Under hidden fade, nothing here names a move."""

from rich.text import Text

from engine_core.games.fading import Fading
from engine_core.games.tackle import Tackle
from engine_core.options import HUMAN
from fadestone.link import Message
from fadestone.play.mirror import Mirror
from fadestone.terminal import SEAT_NAMES, SEAT_STYLES

_TITLES = {
    "fading": "Fading Tic Tac Toe",
    "fading4": "Fading, 4x4",
    "classic": "Classic tic-tac-toe",
    "tackle": "Triple Tackle Toe",
}
_STONES = (("heart", "hearts"), ("cross", "crosses"))
NO_MATCH = "The board is in its lobby. Start a match there, or type new."
HELP = "Type a move, hint, rematch, new [KEY=VALUE ...] or quit."


def seat_name(seat: int) -> Text:
    return Text.assemble((SEAT_NAMES[seat], f"bold {SEAT_STYLES[seat]}"))


def player(mirror: Mirror, seat: int) -> Text:
    """A seat's colour, and who sits there where the colour does not say it."""
    if mirror.entrants:
        return seat_name(seat) + f" (player {mirror.entrants[seat % 2]})"
    if mirror.seats[seat] != HUMAN:
        return seat_name(seat) + f" ({mirror.seats[seat].title()})"
    return seat_name(seat) + (" (you)" if mirror.seats.count(HUMAN) == 1 else "")


def title(mirror: Mirror) -> str:
    return _TITLES.get(mirror.game.name, mirror.game.name)


def progress(mirror: Mirror) -> str:
    if mirror.game.has_rounds:
        return f"Round {mirror.round.number}, best of {mirror.options['rounds']}"
    draws = mirror.standing.draws
    played = sum(mirror.standing.score) + draws
    return f"Game {played + (not mirror.game.over)}" + (f", {draws} drawn" if draws else "")


def holdings(mirror: Mirror, seat: int) -> str:
    """What a seat has left to play with."""
    game = mirror.game
    if isinstance(game, Tackle):
        pieces = " ".join(f"{game.in_hand(seat, size)}{'smb'[size]}" for size in range(3))
        return pieces + (", Tackle" if game.tackle_left(seat) else "")
    if isinstance(game, Fading):
        # The shape is named so that a player can tell whose stones are whose without colour.
        count, (one, many) = game.in_hand(seat), _STONES[seat]
        stones = f"{count} {one if count == 1 else many}" if count else many
        return stones + (", anchor" if game.anchor_left(seat) else "")
    return "X" if seat == game.first else "O"


def opening(mirror: Mirror) -> Text:
    players = Text(", ").join(player(mirror, seat) for seat in range(len(mirror.seats)))
    return Text.assemble((title(mirror), "bold"), ": ", players)


def narrate(mirror: Mirror, event: Message) -> Text | None:
    """A line about an event that the mirror has just followed, if it deserves one."""
    match event["event"]:
        case "move" if mirror.hidden:
            return seat_name(int(event["seat"])) + " has moved"
        case "move":
            game = mirror.game
            sinking = f"; {game.place_name(game.sunk)} sinks" if game.sunk >= 0 else ""
            return seat_name(int(event["seat"])) + f" plays {mirror.round.moves[-1]}{sinking}"
        case "skip":
            return seat_name(event["seat"]) + " cannot move"
        case "flame":
            return seat_name(event["seat"]) + "'s flame is lit"
    return None


def status(mirror: Mirror) -> Text:
    """One line on where the match stands."""
    game = mirror.game
    if mirror.phase == "menu":
        return Text("The menu is open on the board.")
    if game.over:
        return _result(mirror)
    if mirror.phase != "turn":
        return Text.assemble("Get ready: ", seat_name(game.turn), " is first.")
    if mirror.seats[game.turn] != HUMAN:
        return player(mirror, game.turn) + " is thinking..."
    return seat_name(game.turn) + f" to move. {_how_to_move(mirror)}"


def _how_to_move(mirror: Mirror) -> str:
    game = mirror.game
    moves = [game.notation(move) for move in game.legal_moves()]
    plain = min(moves, key=lambda move: (len(move), move))
    special = max(moves, key=len)
    if isinstance(game, Tackle):
        tackle = f", or Tackle like {special}" if special != plain and "-" in special else ""
        if "-" in plain:
            return f"You must Tackle, like {plain}."
        return f"Type a cup and s, m or b, like {plain}{tackle}."
    return f"Type a cup, like {plain}" + (f", or {plain}+ to anchor." if "+" in special else ".")


def _result(mirror: Mirror) -> Text:
    game, score = mirror.game, mirror.standing.score
    if game.winner is None:
        return Text("No line in time: the round is replayed." if game.has_rounds else "A draw.")
    line = " ".join(game.place_name(place) for place in game.line)
    if not game.has_rounds:
        return seat_name(game.winner) + f" wins the game with {line}."
    if not mirror.standing.over:
        return seat_name(game.winner) + f" wins the round with {line}."
    return seat_name(game.winner) + f" wins the match, {max(score)}-{min(score)}."
