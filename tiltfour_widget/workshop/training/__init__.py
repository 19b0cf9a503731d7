"""Fits the network that forecasts searches. `__main__` says how."""
