"""The rules and the notation, in plain Python."""
