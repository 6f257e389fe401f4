"""How each game is played by each level of bot."""
