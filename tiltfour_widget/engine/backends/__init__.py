"""What runs the compiled kernels, natively or as WebAssembly, and what builds them."""
