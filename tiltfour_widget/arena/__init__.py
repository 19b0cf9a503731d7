"""Ranking players: matches, tournaments, the solver's grade, and an environment to train in."""
