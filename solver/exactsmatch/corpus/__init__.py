"""From what a caller passes to pairs of entries: containers, recognition and pairing."""
