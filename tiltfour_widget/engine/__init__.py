"""The searches, behind `interface.Engine`. numba is imported on first need, by `loader`."""
