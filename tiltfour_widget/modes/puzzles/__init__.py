"""Solo: the daily puzzles, practice, and puzzles that come back."""
