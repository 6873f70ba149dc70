"""Smatch and Align-smatch with a proof of the optimum."""

import lazy_loader

# The names are listed in __init__.pyi, and loaded on first use so that a command starts quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
