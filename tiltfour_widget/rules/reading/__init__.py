"""Reads any text that stands for games or boards. `forms.py` has the table of forms."""
