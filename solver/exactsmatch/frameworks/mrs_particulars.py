"""What an MRS says that is lost in the EDS that it is scored as."""

from collections.abc import Sequence
from typing import NamedTuple


class MrsParticulars(NamedTuple):
    """The roles that an MRS gives each node. Its EDS has links for only some."""

    roles: Sequence[frozenset[str]]
    dangling: Sequence[frozenset[str]]  # those whose variable should stand for a node, and does not
