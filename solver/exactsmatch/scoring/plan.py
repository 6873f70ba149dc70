"""How to score a pair of graphs, worked out once from the options."""

import time
from typing import NamedTuple

from ..align import queries
from ..align.aligner import Method, align
from ..align.kernels.problem import UNIT
from ..align.native import library
from ..align.triples import Graded, Triples
from ..errors import InputError, check_limit
from ..graph import Family, Graph, Traits
from ..limits import MAX_TRIPLES
from ..metrics import DEFAULT_METRICS, FINE_GRAINED, METRICS, Aligned, Counted
from ..metrics.rewriting import rewritten
from ..metrics.rules import CONVENTIONS, Rules
from ..metrics.smatch import part_of
from ..options import Options
from . import signatures
from .matching import common, compare, compare_facts, digest, named
from .results import Certificate, Details, Exact, Proof

_ONLY_FOR_AMR = ("dereify", "repair")


class Outcome(NamedTuple):
    """One pair under one metric, in a form that is cheap to send between processes."""

    matched: float
    pred_total: int
    gold_total: int
    upper_bound: float
    proof: Proof | None
    climbed: float | None = None
    climb_complete: bool = True
    alignment: dict[str, str] | None = None
    details: Details | None = None
    certificate: Certificate | None = None
    checks: dict[str, bool] | None = None

    def exact(self) -> Exact:
        return Exact.of(*self[:4], bool(self.proof))


class Plan(NamedTuple):
    metrics: tuple[str, ...]
    rules: Rules
    method: Method
    options: Options
    family: Family
    alignments: bool

    @classmethod
    def of(cls, options: Options, traits: Traits) -> "Plan":
        family, metrics = traits.family, _metrics(options, traits)
        if "s2match" in metrics and not options["vectors"]:
            raise InputError("s2match needs word vectors: the vectors option, or a server's own")
        if options["only"] and any(isinstance(METRICS[name], Counted) for name in metrics):
            raise InputError("only: this is for metrics that align nodes, such as smatch")
        convention = CONVENTIONS[options["convention"]]
        needs = {name: METRICS[name].families for name in metrics}
        needs[options["convention"]] = [convention.family or family]
        needs |= {name: [Family.AMR] for name in _ONLY_FOR_AMR if options.get(name)}
        for name, families in needs.items():
            if family not in families:
                raise InputError(
                    f"{name} is for {' or '.join(families)}, and these graphs are {family}"
                    + ", for which it has further constraints" * (name == "mrp")
                )
        rules = convention.rules._replace(
            top_concept=options["top"] == "concept",
            dereify=options["dereify"],
            strip_wiki=options["strip_wiki"],
            properties={"yes": True, "no": False}.get(
                options["properties"], not traits.one_sided_properties
            ),
            only=options["only"],
        )
        starts = options["restarts"] + 1 if options["hill_climbing"] else 0
        method = Method(options["solver"], options["pulp_solver"], starts, options["seed"])
        alignments = options["details"] or options["certificate"]
        return cls(metrics, rules, method, options, family, alignments)

    def signature(self, metric: str, basis: signatures.Basis) -> str:
        return signatures.write(metric, self.options, self.rules, self.family, basis)

    def effort(self) -> float:
        """Roughly how long a pair takes, as a multiple of the default."""
        solving = 1 if self.method.solver == "auto" else 50
        return solving + len(self.metrics) * max(self.method.starts, 5) / 20

    def triples(self, name: str, graph: Graph) -> Triples:
        metric = METRICS[name]
        if isinstance(metric, Counted):
            raise InputError(f"{name} aligns no nodes, so there is no search to look into")
        triples = metric.triples(rewritten(graph, self.rules), self.rules)
        check_limit(len(triples.items), MAX_TRIPLES, "triples in one graph")
        if self.rules.only:
            kept = [triple for triple in triples.items if part_of(triple[0]) == self.rules.only]
            return triples._replace(items=kept)
        return triples

    def sides(self, metric: str, pred: Graph, gold: Graph) -> tuple[Triples, Triples]:
        gold_triples = self.triples(metric, gold)
        return self.triples(metric, pred), gold_triples

    def aligned_sides(self, pred: Graph, gold: Graph) -> tuple[Triples, Triples]:
        """The triples under the first metric, for work that needs an integer optimum."""
        if self.metrics[0] == "s2match":
            raise InputError("s2match has no whole-number optimum to look into")
        return self.sides(self.metrics[0], pred, gold)

    def deadline(self) -> float:
        library.kernel()  # the first call may compile, which is not the pair's time
        return time.monotonic() + self.options["time_limit"]

    def score(self, pred: Graph, gold: Graph) -> list[Outcome]:
        end = self.deadline()
        outcomes = []
        searches_left = sum(isinstance(METRICS[name], Aligned) for name in self.metrics)
        for name in self.metrics:
            metric = METRICS[name]
            if isinstance(metric, Counted):
                outcomes.append(self._count(metric, pred, gold))
                continue
            now = time.monotonic()
            deadline = now + (end - now) / searches_left
            searches_left -= 1
            outcomes.append(self._search(metric, *self.sides(name, pred, gold), deadline))
        return outcomes

    def _count(self, metric: Counted, pred: Graph, gold: Graph) -> Outcome:
        ours = metric.facts(rewritten(pred, self.rules), self.rules)
        theirs = metric.facts(rewritten(gold, self.rules), self.rules)
        matched = common(ours, theirs)
        details = Details(compare_facts(ours, theirs), None) if self.options["details"] else None
        checks = metric.inspect(pred) if metric.inspect and pred.names else None
        return Outcome(
            matched, len(ours), len(theirs), matched, "counting", details=details, checks=checks
        )

    def _search(self, metric: Aligned, pred: Triples, gold: Triples, deadline: float) -> Outcome:
        graded: Graded = []
        if metric.graded:
            from ..metrics.s2match import similarity  # which imports numpy

            grading = (
                str(self.options["vectors"]),
                self.options["cutoff"],
                self.options["sense_discount"],
            )
            graded = similarity.graded(pred, gold, *grading)
        found = align(pred, gold, self.method, deadline, graded)
        climbing = self.method.starts > 0
        details = certificate = None
        if self.options["details"]:
            climbed = compare(pred, gold, found.climbed_columns) if climbing else None
            details = Details(compare(pred, gold, found.columns), climbed)
        if self.options["certificate"] and found.proof and not metric.graded:
            certificate = _certificate(pred, gold, int(found.matched), deadline)
        return Outcome(
            found.matched,
            len(pred.items),
            len(gold.items),
            found.upper_bound,
            found.proof,
            found.climbed if climbing else None,
            found.climb_complete,
            named(pred, gold, found.columns, graded) if self.alignments else None,
            details,
            certificate,
        )


def _metrics(options: Options, traits: Traits) -> tuple[str, ...]:
    chosen = list(options["metrics"] or DEFAULT_METRICS[traits.family])
    usual = ["mrp"] * (traits.in_mrp and not options["metrics"])
    usual += FINE_GRAINED if options["fine_grained"] else []
    chosen += [name for name in usual if traits.family in METRICS[name].families]
    return tuple(
        dict.fromkeys(
            part for name in chosen for part in (name, *getattr(METRICS[name], "parts", ()))
        )
    )


def _certificate(pred: Triples, gold: Triples, matched: int, deadline: float) -> Certificate:
    shares = queries.proving_shares(pred, gold, matched, deadline)
    listed = [
        (pred.names[row], gold.names[column], pred.names[far_row], gold.names[far_column], share)
        for row, column, far_row, far_column, share in shares or ()
    ]
    return Certificate("solver" if shares is None else "shares", digest(pred, gold), UNIT, listed)
