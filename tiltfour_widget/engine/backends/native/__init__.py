"""The kernels as machine code: an object file for each system and kind of processor."""
