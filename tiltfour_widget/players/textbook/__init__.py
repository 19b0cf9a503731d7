"""Minimax, alpha-beta and Monte Carlo tree search, written to be read.

Each is a generator. Its `yield` lines only report what it has just done: `SearchTree` draws those
reports, and an opponent pauses at them. Without those lines, and with a plain call in place of
`yield from`, each is the algorithm of the textbooks.
"""
