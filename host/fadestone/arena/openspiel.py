"""OpenSpiel's MCTS bot as a player of any registered game.

Its Python search only calls methods on the game and its states, so plain adapters serve.
"""

import random

import pyspiel
from open_spiel.python.algorithms import mcts

from engine_core.games.base import Game

_EXPLORATION = 2.0  # the constant in OpenSpiel's own MCTS example


class _Kind:
    reward_model = pyspiel.GameType.RewardModel.TERMINAL
    dynamics = pyspiel.GameType.Dynamics.SEQUENTIAL


class _Rules:
    def get_type(self) -> _Kind:
        return _Kind()

    def max_utility(self) -> float:
        return 1.0


class _State:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.apply_action = game.push

    def clone(self) -> "_State":
        return _State(self._game.copy())

    def current_player(self) -> int:
        return self._game.turn

    def legal_actions(self, _player: int | None = None) -> list[int]:
        return self._game.legal_moves()

    def is_chance_node(self) -> bool:
        return False

    def is_terminal(self) -> bool:
        return self._game.over

    def returns(self) -> list[float]:
        """Zero-sum: the losers share the cost of a win."""
        winner, players = self._game.winner, self._game.players
        if winner is None:
            return [0.0] * players
        return [1.0 if seat == winner else -1 / (players - 1) for seat in range(players)]


class MctsPlayer:
    """UCT with one random rollout for each simulation, and solved positions backed up."""

    def __init__(self, seed: int, rollouts: int) -> None:
        # The search asks only for `choice` and `shuffle`, at which NumPy is far slower.
        chance = random.Random(seed)
        evaluator = mcts.RandomRolloutEvaluator(1, chance)
        self._bot = mcts.MCTSBot(_Rules(), _EXPLORATION, rollouts, evaluator, random_state=chance)

    def __call__(self, game: Game) -> int:
        return int(self._bot.step(_State(game)))
