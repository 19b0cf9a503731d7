"""What is kept for the user between kernels."""
