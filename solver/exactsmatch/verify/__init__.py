"""Looks into inputs, scores and proofs: validate, audit, check and export."""
