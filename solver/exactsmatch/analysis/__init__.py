"""From scores to findings: comparisons, agreement, correlation, errors and reranking."""
