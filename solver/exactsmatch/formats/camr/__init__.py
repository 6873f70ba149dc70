"""Chinese AMR, as text and as tuple files."""
