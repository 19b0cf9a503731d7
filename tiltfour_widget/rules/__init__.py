"""The rules: a position, a line of play, and a game with its variations."""
