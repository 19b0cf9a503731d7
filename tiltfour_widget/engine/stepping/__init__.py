"""Many games, stepped at once. It is no part of the searches, so it lies outside `kernels`."""
