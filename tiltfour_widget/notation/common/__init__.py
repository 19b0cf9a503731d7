"""What the readers of several forms share."""
