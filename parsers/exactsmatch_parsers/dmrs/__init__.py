"""The neural DMRS parser: an arc-eager transition system, driven by an encoder-decoder."""

from .parser import Parser
from .training import train

__all__ = ["Parser", "train"]
