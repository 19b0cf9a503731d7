"""What the widgets do, in plain Python: a command in, a snapshot out."""
