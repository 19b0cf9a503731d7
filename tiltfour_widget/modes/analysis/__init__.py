"""The analysis board and its editor."""
