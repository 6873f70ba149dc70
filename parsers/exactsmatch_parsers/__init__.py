"""Two baseline parsers whose graphs are well formed: arc-factored SDP, and neural DMRS."""
