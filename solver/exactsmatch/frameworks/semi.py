"""A grammar's semantic interface (SEM-I): its predicates, and the arguments that each takes."""

import functools
import os
import re
import warnings
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from ..errors import InputError, blame, blame_file, clipped, quote

if TYPE_CHECKING:  # PyDelphin is imported on first use, since most runs never need it
    from delphin.hierarchy import MultiHierarchy
    from delphin.semi import SemI

# A node's own variable, a quantifier's body and a constant are no links in a DMRS or an EDS.
NOT_LINKS = frozenset({"ARG0", "BODY", "CARG"})
# The grammar names an unknown word by its spelling and its tag, as in _shipsets/nns_u_unknown.
_UNKNOWN_WORD = re.compile(r"_.+?(?:/([^/]+))?_u_unknown")
_ROLES_OF_VERBS = frozenset({"ARG1", "ARG2"})
_ROLES_BY_TAG: dict[str, frozenset[str]] = {
    "nn": frozenset(),
    "fw": frozenset(),
    "jj": frozenset({"ARG1"}),
    "rb": frozenset({"ARG1"}),
}
_ENCODING = "utf-8-sig"
_SECTION = re.compile(r"[^: ]+:")
_INCLUDE = re.compile(r"include:\s*(.+)")
_ARGUMENT = r"[^\s\[]+ [^\s,.{\]]+(?:\s*\{[^{}]*\})?"
_SYNOPSIS = rf"(?:(?:{_ARGUMENT}|\[\s*{_ARGUMENT}\s*\])(?:\s*,\s*|(?=\s*\.)))+"
_DEFINITION = re.compile(
    rf"\S+(?: < [^\s&:;]+(?: & [^\s&:;]+)*)?(?: : {_SYNOPSIS})?\s*\.\s*(?:;.*)?"
)


class Argument(NamedTuple):
    """A link in a synopsis, such as `[ ARG2 h ]`."""

    role: str
    is_optional: bool


Synopsis = frozenset[Argument]


class Semi(NamedTuple):
    """What a SEM-I says about links. Predicates are normalised, and roles are in upper case."""

    roles: Mapping[str, frozenset[str]]  # by predicate: every role that it may take, but for MOD
    synopses: Mapping[str, frozenset[Synopsis]]  # by predicate: the ways to use it


def normalised_predicate(predicate: str) -> str:
    """In lower case, and without the quotes and the `_rel` of older grammars."""
    return predicate.lower().strip('"').removeprefix("'").removesuffix("_rel")


def allowed_roles(roles: Mapping[str, frozenset[str]], predicate: str) -> frozenset[str] | None:
    """The roles of the links that may leave a predicate, or None if the grammar cannot give it.

    `roles` is `Semi.roles`. MOD is allowed everywhere, and is not listed. No SEM-I lists unknown
    words, so they go by their tags. One whose tag is not known may be a verb.
    """
    predicate = normalised_predicate(predicate)
    if predicate in roles:
        return roles[predicate]
    if unknown_word := _UNKNOWN_WORD.fullmatch(predicate):
        return _ROLES_BY_TAG.get((unknown_word[1] or "")[:2], _ROLES_OF_VERBS)
    return None


def read_semi(path: str | os.PathLike[str]) -> Semi:
    """Read a SEM-I from its top file, such as `erg.smi`. Raises an `InputError` if it is broken."""
    top_file = Path(path).expanduser()
    with blame("semi"):
        _checked_files(top_file)
        predicates = _load(top_file).predicates
        if not len(predicates):
            raise InputError(f"{top_file.name} defines no predicates")
    synopses: dict[str, frozenset[Synopsis]] = {}
    for name in predicates:
        predicate = normalised_predicate(name)
        synopses[predicate] = synopses.get(predicate, frozenset()).union(
            _synopses(predicates, name)
        )
    roles = {
        predicate: frozenset(argument.role for synopsis in ways for argument in synopsis)
        for predicate, ways in synopses.items()
    }
    return Semi(roles=roles, synopses=synopses)


class SemiFile(NamedTuple):
    """A SEM-I that is cheap to send to a worker. Each process reads it once, until it changes."""

    path: Path
    modified: tuple[int, ...]  # when each of its files was

    @classmethod
    def at(cls, path: str | os.PathLike[str]) -> Self:
        """The SEM-I with this top file, as it is now."""
        top_file = Path(path).expanduser().absolute()
        with blame("semi"):
            return cls(top_file, tuple(one.stat().st_mtime_ns for one in _checked_files(top_file)))

    def read(self) -> Semi:
        """What it says."""
        return _read_once(self)


@functools.lru_cache(maxsize=2)
def _read_once(file: SemiFile) -> Semi:
    return read_semi(file.path)


def _checked_files(path: Path, included_by: tuple[Path, ...] = ()) -> list[Path]:
    """A file and all that it includes, if every line makes sense.

    PyDelphin passes over a predicate that it cannot read, and follows a circle of includes.
    """
    files, including = [path], (*included_by, path.resolve())
    section = None
    for number, line in enumerate(map(str.strip, _lines(path)), 1):
        if not line or line.startswith(";"):
            continue
        if _SECTION.fullmatch(line):
            section = line
            continue
        if include := _INCLUDE.fullmatch(line):
            included = path.parent / include[1]
            if not included.is_file():
                cause = f"there is no file {quote(include[1])} to include"
            elif included.resolve() in including:
                cause = f"{included.name} includes itself"
            else:
                files += _checked_files(included, including)
                continue
        elif section is None:
            cause = f"expected a section of a SEM-I, such as 'predicates:', found {quote(line)}"
        elif section == "predicates:" and not _DEFINITION.fullmatch(line):
            cause = f"expected a line like '_dog_n_1 : ARG0 x.', found {quote(line)}"
        else:
            continue
        with blame_file(path.name):
            raise InputError(cause, line=number)
    return files


def _lines(path: Path) -> list[str]:
    try:
        return path.read_text(encoding=_ENCODING).split("\n")
    except OSError as error:
        raise InputError(f"cannot read {path.name or path}: {error.strerror}") from None
    except ValueError:
        raise InputError(f"cannot read {path.name}: it is not UTF-8 text") from None


def _load(path: Path) -> SemI:
    from delphin import semi
    from delphin.exceptions import PyDelphinException

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", semi.SemIWarning)  # of properties, which are not used
            return semi.load(path, encoding=_ENCODING)
    except semi.SemISyntaxError as error:
        with blame_file(Path(error.filename).name):
            raise InputError(error.message, line=error.lineno) from None
    except PyDelphinException as error:
        cause = clipped(str(error), 200)
        raise InputError(f"{path.name} is inconsistent: {cause}; is it the top file?") from None


def _synopses(predicates: MultiHierarchy, name: str) -> Iterator[Synopsis]:
    """A predicate's own synopses, and those of the word that it is a sense of.

    Those of an abstract parent count only if it has none. In the ERG, `mod` has an ARG2, and
    stands above hundreds of words that take none, such as `_abroad_p`.
    """
    own = predicates[name] or ()
    for synopsis in own:
        yield frozenset(
            Argument(role=role.name, is_optional=role.optional)
            for role in synopsis
            if role.name not in NOT_LINKS
        )
    for parent in predicates.parents(name):
        if not own or parent.startswith("_"):
            yield from _synopses(predicates, parent)
