"""The alignment problem as an integer program, and the libraries that solve it."""
