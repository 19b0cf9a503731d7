"""Proofs that need no search: the shipped books, and the cache on the disk."""
