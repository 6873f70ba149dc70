"""Which of a document's triples count."""

from typing import NamedTuple

from ...errors import InputError
from ..rules import Rules

CONCEPT = "concept"  # what the options call the role of a node's concept


class Selection(NamedTuple):
    """The options. Roles are in lower case here, and have no colon."""

    top: bool = False
    document_level: bool = True
    only_roles: frozenset[str] = frozenset()
    except_roles: frozenset[str] = frozenset()

    @property
    def keeps_every_role(self) -> bool:
        """Whether `keeps` need not be asked."""
        return not (self.only_roles or self.except_roles)

    def keeps(self, role: str) -> bool:
        """Whether triples with this role count, however it is spelled."""
        name = _name_of(role)
        return name not in self.except_roles and (name in self.only_roles or not self.only_roles)

    def under(self, rules: Rules) -> Selection:
        """Without the roles that the general options leave out."""
        if not rules.strip_wiki:
            return self
        return self._replace(except_roles=self.except_roles | {"wiki"})


def roles_in(option: str, listed: str | None) -> frozenset[str]:
    """The roles that an option's value lists between commas."""
    if not listed:
        return frozenset()
    roles = frozenset(map(_name_of, listed.replace(",", " ").split())) - {""}
    if not roles:
        raise InputError(f"{option}: list the roles with commas between them, as in concept,ARG0")
    return roles


def _name_of(role: str) -> str:
    return role.lstrip(":").lower()
