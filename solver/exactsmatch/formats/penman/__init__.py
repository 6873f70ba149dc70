"""PENMAN notation, the format of AMR: text, lists of triples and the penman library's objects."""
