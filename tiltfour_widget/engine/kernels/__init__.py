"""The code that numba compiles. An edit has no effect until `engine.backends.building` has run."""
