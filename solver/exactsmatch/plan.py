"""How to score a pair of graphs, worked out once from the options."""

import time
from collections import defaultdict
from typing import NamedTuple

from .align import Alignment, Method, Triple, Triples, align, native
from .errors import InputError, check_limit
from .graph import Family, Graph
from .limits import MAX_TRIPLES
from .metrics import DEFAULT_METRICS, METRICS
from .metrics.rules import Rules
from .options import Options
from .results import Comparison, Details, Proof, WrittenTriple
from .version import __version__


class Outcome(NamedTuple):
    """One pair under one metric, in a form that is cheap to send between processes."""

    matched: float
    pred_total: int
    gold_total: int
    upper_bound: float
    proof: Proof | None
    climbed: float | None
    climb_complete: bool
    alignment: dict[str, str] | None
    details: Details | None


class Plan(NamedTuple):
    metrics: tuple[str, ...]
    rules: Rules
    method: Method
    time_limit: float
    details: bool
    alignments: bool

    @classmethod
    def of(cls, options: Options, family: Family) -> "Plan":
        metrics = tuple(dict.fromkeys(options["metrics"] or DEFAULT_METRICS[family]))
        for name in metrics:
            if family not in METRICS[name].families:
                kinds = " or ".join(METRICS[name].families)
                raise InputError(f"{name} is a metric for {kinds}, and these graphs are {family}")
        starts = options["restarts"] + 1 if options["hill_climbing"] else 0
        method = Method(options["solver"], options["pulp_solver"], starts, options["seed"])
        details = options["details"]
        return cls(metrics, Rules(), method, options["time_limit"], details, details)

    def signature(self, metric: str, reference: str | None = None) -> str:
        """Everything that the exact score depends on."""
        parts = {
            "metric": metric,
            "convention": "standard",
            "top": "constant",
            "reference": reference and reference[:16],
            "version": __version__,
        }
        return "|".join(f"{key}:{value}" for key, value in parts.items() if value)

    def effort(self) -> float:
        """Roughly how long a pair takes, as a multiple of the default."""
        solving = 1 if self.method.solver == "auto" else 50
        return solving + len(self.metrics) * max(self.method.starts, 5) / 20

    def triples(self, metric: str, graph: Graph) -> Triples:
        triples = METRICS[metric].triples(graph, self.rules)
        check_limit(len(triples.items), MAX_TRIPLES, "triples in one graph")
        return triples

    def score(self, pred: Graph, gold: Graph) -> list[Outcome]:
        native.kernel()  # the first call may compile, which is not the pair's time
        end = time.monotonic() + self.time_limit
        outcomes = []
        for done, metric in enumerate(self.metrics):
            now = time.monotonic()
            deadline = now + (end - now) / (len(self.metrics) - done)
            gold_triples = self.triples(metric, gold)
            pred_triples = self.triples(metric, pred)
            found = align(pred_triples, gold_triples, self.method, deadline)
            outcomes.append(self._outcome(pred_triples, gold_triples, found))
        return outcomes

    def _outcome(self, pred: Triples, gold: Triples, found: Alignment) -> Outcome:
        climbing = self.method.starts > 0
        details = None
        if self.details:
            climbed = compare(pred, gold, found.climbed_columns) if climbing else None
            details = Details(compare(pred, gold, found.columns), climbed)
        return Outcome(
            found.matched,
            len(pred.items),
            len(gold.items),
            found.upper_bound,
            found.proof,
            found.climbed if climbing else None,
            found.climb_complete,
            named(pred, gold, found.columns) if self.alignments else None,
            details,
        )


def named(pred: Triples, gold: Triples, columns: list[int]) -> dict[str, str]:
    return {
        pred.names[row]: gold.names[column] for row, column in enumerate(columns) if column >= 0
    }


def written(triples: Triples, triple: Triple) -> WrittenTriple:
    label, source, target = triple
    role, value = label[:2]
    return triples.names[source], role, triples.names[target] if value is None else str(value)


def compare(pred: Triples, gold: Triples, columns: list[int]) -> Comparison:
    partners = defaultdict(list)
    for triple in gold.items:
        partners[triple].append(triple)
    matched, extra, found = [], [], set()
    for triple in pred.items:
        label, source, target = triple
        image = label, columns[source], columns[target]
        found.add(image)
        matched += [(written(pred, triple), written(gold, copy)) for copy in partners[image]]
        if not partners[image]:
            extra.append(written(pred, triple))
    missing = [written(gold, triple) for triple in gold.items if triple not in found]
    return Comparison(named(pred, gold, columns), matched, missing, extra)
