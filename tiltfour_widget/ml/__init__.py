"""Data sets and environments for machine learning."""
