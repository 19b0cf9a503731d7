"""Keeping games in the library, and the screens that show them."""
