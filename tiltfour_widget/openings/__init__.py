"""How Coral wins from the start: a repertoire, its rules of thumb, and common slips."""
