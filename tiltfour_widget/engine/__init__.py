"""The searches, behind `interface.Engine`. Their compiled kernels are loaded on first need."""
