"""Matches, tournaments, the solver's grade, and data and environments to train on."""
