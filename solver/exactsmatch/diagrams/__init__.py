"""A scored pair as it is drawn: both whole graphs, and what became of each of their parts."""
