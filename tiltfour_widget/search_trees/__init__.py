"""A textbook search, recorded step by step for `SearchTree`."""
