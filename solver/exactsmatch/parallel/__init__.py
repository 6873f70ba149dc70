"""Runs work on several processes. Nothing here knows what the work is."""
