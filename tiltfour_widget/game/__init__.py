"""A whole game: its file, and how it is shown."""
