"""From single questions for the kernels to values, best moves and lines."""
