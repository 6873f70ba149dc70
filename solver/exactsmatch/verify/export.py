"""A pair's integer program as a file for any solver."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import TYPE_CHECKING, Annotated, Literal, Unpack

from ..align import queries
from ..align.kernels.layout import NO_ORDER
from ..align.problem import AlignmentProblem
from ..align.requests import order_of
from ..align.solvers.availability import require_ortools
from ..corpus.loading import CorpusInput
from ..errors import InputError
from ..formats.lengths import Lengths
from ..graph import Graph
from ..metrics import MetricFiles, MetricParameters
from ..metrics.metric import AlignedMetric
from ..options import CountingOptions, for_scoring
from ..parallel.runner import Progress, Runner, Workers
from ..scoring.each_pair import map_pairs
from ..scoring.encoding import first_problem, searched_metric
from ..scoring.pairs import load_pairs
from ..scoring.plan import Plan, make_plan
from ..validation import Option, complete
from . import checker
from .for_checker import checked_problem

if TYPE_CHECKING:
    from ..align.solvers.program import Program


class ExportOptions(CountingOptions, MetricParameters, MetricFiles, total=False):
    """The options of `export`."""

    index: Annotated[int, Option(0, "The pair's place in gold order, from 0.", ge=0)]
    dialect: Annotated[Literal["lp", "mps"], Option("lp", "The kind of file.")]


def export(
    pred: CorpusInput,
    gold: CorpusInput,
    *,
    lengths: Lengths | None = None,
    jobs: Workers = 1,
    progress: Progress | None = None,
    **options: Unpack[ExportOptions],
) -> str:
    """One pair's integer program under the first metric, by default the first that aligns nodes.

    An LP file maximises the matched triples, and an MPS file minimises their negative.
    `x_3_5` pairs the fourth predicted node with the sixth gold node, in the order of definition.
    """
    options = complete(ExportOptions, options)
    scoring, index = for_scoring(options), options["index"]
    pairs = load_pairs(pred, gold, lengths, scoring)
    if index >= len(pairs.items):
        raise InputError(f"index: there are only {len(pairs.items)} pairs")
    plan = make_plan(scoring, pairs.kind)
    aligned = tuple(metric for metric in plan.metrics if isinstance(metric, AlignedMetric))
    if aligned and not options["metrics"]:
        plan = plan._replace(metrics=aligned)
    searched_metric(plan)
    work = partial(_export, plan, options["dialect"])
    with Runner(jobs, progress) as runner:
        mapped = map_pairs(work, pairs._replace(items=[pairs.items[index]]), runner)
    if mapped.invalid:
        raise mapped.invalid[0].as_error("pred")
    legend, model = mapped.results[0]
    comment = "\\" if options["dialect"] == "lp" else "*"
    lines = [pairs.pairing, *legend] if pairs.pairing else legend
    return "".join(f"{comment} {line}\n" for line in lines) + model


def _export(plan: Plan, dialect: str, pred: Graph, gold: Graph) -> tuple[list[str], str]:
    """The lines of the opening comment, and the rest of the file."""
    require_ortools()
    from ..align.solvers import with_ortools

    problem = first_problem(plan, pred, gold)
    program = queries.whole_program(problem)
    model = with_ortools.build(program)
    assert model
    model.set_name("alignment")
    pairs = [f"{row}_{column}" for row, column in zip(program.row, program.column, strict=True)]
    terms = [f"y_{pairs[a]}_{pairs[b]}" for a, b in zip(program.first, program.second, strict=True)]
    cells = [f"z_{row}_{column}" for row, column in product(*map(range, program.grid))]
    for variable, name in enumerate([f"x_{pair}" for pair in pairs] + terms + cells):
        model.set_var_name(variable, name)
    for constraint in range(model.num_constraints()):
        model.set_constraint_name(constraint, f"c{constraint}")
    objective = _exact_gains(problem, program) if problem.is_graded else program.objective.tolist()
    legend = list(_legend(problem, program))
    if dialect == "mps":
        # MPS has no standard way to maximise: CBC ignores OBJSENSE, and GLPK refuses it.
        model.set_maximize(False)
        objective = [-gain for gain in objective]
        legend.insert(0, "The minimum is minus the number of matched triples.")
    model.set_objective_coefficients(list(range(len(objective))), objective)
    text = model.export_to_lp_string() if dialect == "lp" else model.export_to_mps_string()
    return legend, str(text)


def _exact_gains(problem: AlignmentProblem, program: Program) -> list[float]:
    """The objective with partial credit as it is, where the kernels have it rounded up."""
    gains: dict[frozenset[checker.NodePair], float] = defaultdict(float)
    for one, other, amount in checker.gains(checked_problem(problem)):
        gains[frozenset((one, other))] += amount
    pairs = list(zip(program.row.tolist(), program.column.tolist(), strict=True))
    terms = zip(program.first.tolist(), program.second.tolist(), strict=True)
    objective = [gains[frozenset([pair])] for pair in pairs]
    objective += [gains[frozenset((pairs[first], pairs[second]))] for first, second in terms]
    return objective + [0] * (len(program.objective) - len(objective))


def _legend(problem: AlignmentProblem, program: Program) -> Iterator[str]:
    pred, gold = problem.pred.triples, problem.gold.triples
    yield "x_i_j pairs predicted node i with gold node j. Nodes count from 0, as they are defined."
    yield "y_i_j_k_l earns the arcs that match if both x_i_j and x_k_l are 1."
    if pred.groups and gold.groups:
        yield "Two nodes that this metric keeps apart have no x."
    if pred.has_third_nodes or gold.has_third_nodes:
        yield (
            f"Predicted nodes from {len(pred.names)} on, and gold nodes from {len(gold.names)} on, "
            "are stand-ins."
        )
        yield "Each stands for a triple of three nodes, and has an arc to each of them."
        yield "Pairing two stand-ins costs 2, so they earn 1 only if all three arcs match."
    if all(program.grid):
        yield "The z's keep the nodes in order. Two pairs that cross lie on one path down and left."
        yield "z_i_j is at least the sum of the x's on any such path to x_i_j, and at most 1."
    elif order_of(problem) != NO_ORDER:
        yield "The last constraints rule out pairs that break the order of the nodes together."
    if problem.is_graded:
        yield "A match earns part of a triple, which is written to about six digits."
