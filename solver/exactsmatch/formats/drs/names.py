"""The roles and operators that the Parallel Meaning Bank (PMB) has.

The lists are closed, since published figures count a DRS with an invented name as ill-formed.
"""

from ...frameworks.drs import DECLARATION, ClauseKind


def _names(*groups: str) -> frozenset[str]:
    return frozenset(" ".join(groups).split())


_ROLES = _names(
    # Who acts, and who or what is acted on
    "Agent Co-Agent Causer Cause Affector Stimulus Experiencer Pivot Participant",
    "Theme Co-Theme Patient Co-Patient Topic Recipient Beneficiary Result Product",
    # Where, how and when
    "Location Source Path Destination Goal Manner Instrument Material Context Precondition",
    "Time Start Finish Duration Frequency",
    "ClockTime DayOfWeek DayOfMonth MonthOfYear YearOfCentury Decade",
    # How much
    "Quantity Unit Measure Value Asset Extent Degree Order Operand Equal",
    # Between things
    "Of Owner User Creator Consumer Player Bearer MadeOf",
    "Name Title Role Proposition",
)
_WITH_INVERSES = _names("Attribute Colour Content Instance Part Sub")
_COMPARISONS = _names(
    "EQU NEQ APX LES LEQ",  # of any two things
    "TPR TAB TIN",  # in time
    "STI STO SXN SXP SXY SY1 SY2 SZN SZP",  # in space
)
_BOX_RELATIONS = _names(
    "NEGATION POSSIBILITY NECESSITY ALTERNATION CONDITION CONSEQUENCE PRECONDITION",
    "CONTINUATION CONTRAST ELABORATION EXPLANATION COMMENTARY RESULT ATTRIBUTION SOURCE",
)

# In sequences, as of PMB 5.
SEQUENCE_ROLES = _ROLES | _WITH_INVERSES | _names("Affectee FeatureOf QuantityOf")
SEQUENCE_INVERSES = {f"{role}Of": role for role in _WITH_INVERSES}
SEQUENCE_OPERATORS = _COMPARISONS | _names("ANA MOR TOP BOT TSU TCT EPR ESU")
SEQUENCE_BOX_RELATIONS = _BOX_RELATIONS | _names("CONJUNCTION")

# In clauses, as of PMB 3 and 4. An argument's type is b for a box, x for a referent, c for a
# constant, or t for either of the last two.
_OLDER_RELATIONS = _names("NOT POS NEC PRESUPPOSITION BACKGROUND NARRATION PARALLEL INSTANCE TOPIC")
_OPERATOR_TYPES = {
    DECLARATION: "x",
    "PRP": "xb",
    **dict.fromkeys(_COMPARISONS, "tt"),
    **dict.fromkeys(_BOX_RELATIONS | _OLDER_RELATIONS, "b"),
    **dict.fromkeys(_names("IMP DIS DUP"), "bb"),
}
_ROLE_TYPES = {
    **dict.fromkeys(_ROLES | _WITH_INVERSES, "tt"),
    **dict.fromkeys(SEQUENCE_INVERSES.keys() - {"InstanceOf"}, "tt"),  # roles in their own right
    "Name": "tc",
    "Proposition": "xb",
}
CLAUSE_NAMES: dict[str, tuple[ClauseKind, str]] = {
    **{name: ("operator", types) for name, types in _OPERATOR_TYPES.items()},
    **{name + end: ("role", types) for name, types in _ROLE_TYPES.items() for end in ("", "Of")},
}
