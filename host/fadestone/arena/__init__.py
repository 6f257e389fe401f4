"""Plays bots against each other, and says how sure the scores are."""

from fadestone.arena.contest import Contest, Standing
from fadestone.arena.players import PLAYERS

__all__ = ["PLAYERS", "Contest", "Standing"]
