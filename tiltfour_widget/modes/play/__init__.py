"""Games on this board: to play, and to watch."""
