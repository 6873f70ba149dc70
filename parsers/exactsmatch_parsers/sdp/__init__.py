"""The arc-factored semantic dependency parser of Thomson et al. (2014), with an exact decoder."""

from .arcs import Arc
from .constraints import CONSTRAINTS, DEFAULT_CONSTRAINTS
from .decoding import Decoded, decode
from .features import require_syntax
from .learners import DEFAULT_LEARNER, LEARNERS
from .parsing import Parser
from .training import train

__all__ = [
    "CONSTRAINTS",
    "DEFAULT_CONSTRAINTS",
    "DEFAULT_LEARNER",
    "LEARNERS",
    "Arc",
    "Decoded",
    "Parser",
    "decode",
    "require_syntax",
    "train",
]
