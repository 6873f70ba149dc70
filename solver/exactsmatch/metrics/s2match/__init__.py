"""S2match."""
