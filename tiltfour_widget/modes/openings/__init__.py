"""Openings: explore the tree, and train it as either colour."""
