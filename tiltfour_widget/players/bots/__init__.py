"""Users' functions and files as players, with a time limit."""
