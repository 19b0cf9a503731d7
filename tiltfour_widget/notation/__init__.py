"""Reading and writing positions and games as text. `forms.py` lists the forms."""
