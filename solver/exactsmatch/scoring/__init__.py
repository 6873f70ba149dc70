"""From pairs of graphs to scores: for one pair, or for a corpus."""
