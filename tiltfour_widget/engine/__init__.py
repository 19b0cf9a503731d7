"""The search. Only `kernels` uses numba, and `loader` imports it on first need."""
