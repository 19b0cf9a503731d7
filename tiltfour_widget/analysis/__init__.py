"""Analysing positions and reviewing games, for the widget and for Python alike."""
