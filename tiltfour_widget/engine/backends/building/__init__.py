"""Compiles the kernels into the files that are shipped. It needs numba."""
