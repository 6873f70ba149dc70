"""A pair's integer program as a file for any solver."""

from functools import partial
from itertools import product
from typing import Annotated, Literal, Unpack

from ..align import queries
from ..align.solvers.availability import require_ortools
from ..corpus.loading import CorpusInput
from ..errors import InputError
from ..formats.lengths import Lengths
from ..graph import Graph
from ..metrics import MetricParameters
from ..metrics.metric import AlignedMetric
from ..options import CountingOptions, for_scoring
from ..parallel.runner import Progress, Runner, Workers
from ..scoring.each_pair import map_pairs
from ..scoring.encoding import whole_number_problem
from ..scoring.pairs import load_pairs
from ..scoring.plan import Plan, make_plan
from ..validation import Option, complete


class ExportOptions(CountingOptions, MetricParameters, total=False):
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
    work = partial(_export, plan, options["dialect"])
    with Runner(jobs, progress) as runner:
        mapped = map_pairs(work, pairs._replace(items=[pairs.items[index]]), runner)
    if mapped.invalid:
        raise mapped.invalid[0].as_error("pred")
    comment = "\\" if options["dialect"] == "lp" else "*"
    return (f"{comment} {pairs.pairing}\n" if pairs.pairing else "") + str(mapped.results[0])


def _export(plan: Plan, dialect: str, pred: Graph, gold: Graph) -> str:
    require_ortools()
    from ..align.solvers import with_ortools

    program = queries.whole_program(whole_number_problem(plan, pred, gold))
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
    if dialect == "lp":
        return str(model.export_to_lp_string())
    # MPS has no standard way to maximise: CBC ignores OBJSENSE, and GLPK refuses it.
    model.set_maximize(False)
    variables = list(range(len(program.objective)))
    model.set_objective_coefficients(variables, (-program.objective).tolist())
    return f"* The minimum is minus the number of matched triples.\n{model.export_to_mps_string()}"
