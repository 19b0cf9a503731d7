"""Matches, tournaments and the solver's grade."""
