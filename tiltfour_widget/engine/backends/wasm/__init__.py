"""The kernels as WebAssembly: the shipped module, its builder, and the back end that runs it."""
