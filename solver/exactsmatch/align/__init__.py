"""From two lists of labelled triples to their best alignment."""

from .aligner import Alignment, Method, align
from .triples import Label, Triple, Triples

__all__ = ["Alignment", "Label", "Method", "Triple", "Triples", "align"]
