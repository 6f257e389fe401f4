"""Fadestone's rules, matches and bots. The same files run on CPython and on MicroPython."""

from engine_core.bot import new_bot
from engine_core.registry import new_game

__all__ = ["new_bot", "new_game"]
