"""The code that numba compiles. Import it through `engine.loader`, which picks the cache."""
