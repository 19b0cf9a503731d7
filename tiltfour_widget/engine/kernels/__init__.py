"""The code that numba compiles. Have `engine.loader` import it first, to use the cache."""
