"""A game with a friend at another device."""
