"""From an alignment problem to its optimum. Start at `aligner`."""
