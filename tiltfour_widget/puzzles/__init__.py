"""Win-in-N puzzles: the daily five, and endless practice."""
