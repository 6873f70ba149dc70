"""What is computed from scores: audits, proofs, intervals, comparisons and errors."""
