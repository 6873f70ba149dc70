"""The search code, in the subset of Python that numba compiles.

`align.native` turns it into machine code. Every table is a bare pointer to 32-bit integers, cut
from one block that the caller owns, so nothing here allocates, raises or checks an index. The
same functions also run uncompiled on lists, where a wrong index raises.
"""
