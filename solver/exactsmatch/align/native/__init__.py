"""The kernels as machine code: compiling them when the package is built, and loading them."""
