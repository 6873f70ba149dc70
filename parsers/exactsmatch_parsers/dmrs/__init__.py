"""The neural DMRS parser: an arc-eager transition system, driven by an encoder-decoder."""

from .graphs import FORMAT
from .parser import KIND, Parser
from .training import train

__all__ = ["FORMAT", "KIND", "Parser", "train"]
