"""The code that numba compiles. An edit has no effect until `engine.building` has run."""
