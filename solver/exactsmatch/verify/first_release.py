"""How results of version 0.1.0 differ from today's, so that `check` can still confirm them."""

from collections.abc import Mapping

from ..corpus.inputs import Material, is_file
from ..scoring.plan import InputKind
from ..scoring.results import CorpusResult, CorpusScore, PairResult, Score
from ..scoring.totals import macro_of

VERSION = "0.1.0"
CHANGED_COUNTS = f"; version {VERSION} counted a few inputs otherwise, as the changelog lists"
# Its messages and repairs were worded otherwise, so there is nothing to compare them with.
INVALID_WORDING = "invalid.line, invalid.column and invalid.message"
UNCHECKABLE = ("repairs", "sentence", INVALID_WORDING)
_SWITCHES = ("dereify", "strip-wiki", "repair")
_KEYS = ("metric", "convention", "top", "properties", "only", "reference", "version", *_SWITCHES)


def could_sign(parts: Mapping[str, str], parameter_keys: tuple[str, ...]) -> bool:
    """Whether it could write this signature, for a metric with these keys of its own."""
    known = {*_KEYS, *parameter_keys}
    return (
        {"convention", "top"} <= parts.keys() <= known
        and all(parts.get(switch, "yes") == "yes" for switch in _SWITCHES)
        and parts.get("properties", "no") == "no"
    )


def as_hashed(material: Material) -> Material:
    """It hashed a list of files without their names."""
    if isinstance(material, str):
        return material
    return [item["text"] if is_file(item) else item for item in material]


def spells_otherwise(metric: str, kind: InputKind) -> bool:
    """Whether it wrote function words or MRP anchors otherwise, in details and in their hash."""
    return kind.framework.name == "CAMR" or "mrp" in (kind.format.name, metric)


def explains(field: str, result: CorpusResult | PairResult, claim: Score) -> bool:
    """Whether a field that is wrong by today's rules is right by that version's."""
    if field in ("pairing", "unreadable"):
        return getattr(result, field) is None
    # It counted pairs with nothing on either side as 0.
    return (
        field == "macro" and isinstance(claim, CorpusScore) and claim.macro == macro_of(claim.pairs)
    )
