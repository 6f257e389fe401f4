"""A bot that needs only the rules."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine_core.games.base import Game
    from engine_core.rng import Rng


class Strategy:
    def __init__(self, game: "Game", rng: "Rng") -> None:
        self.game = game
        self.rng = rng

    def think(self) -> "Iterator[int | None]":
        game = self.game
        moves = game.legal_moves()
        self.rng.shuffle(moves)
        choice = moves[0]
        if self.rng.below(100) < 45:
            for move in moves:
                yield None
                game.push(move)
                won = game.winner is not None
                safe = True
                for reply in game.legal_moves():
                    game.push(reply)
                    safe = safe and game.winner is None
                    game.pop()
                game.pop()
                if won or safe:
                    choice = move
                if won:
                    break
        yield choice
