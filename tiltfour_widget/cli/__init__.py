"""The `tiltfour` command."""
