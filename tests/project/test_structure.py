"""What docs/architecture.md promises of the code, beside the imports that import-linter checks."""

import ast
import re
import shutil
import subprocess
from collections import Counter
from dataclasses import dataclass, replace

import pytest

import exactsmatch
from exactsmatch.align.problem import AlignmentProblem
from exactsmatch.align.triples import Vocabulary
from exactsmatch.diagrams.drawing import draw
from exactsmatch.formats import FORMATS
from exactsmatch.frameworks import FRAMEWORKS
from exactsmatch.metrics import FILE_OPTIONS, METRICS, MetricParameters
from exactsmatch.metrics.conventions import CONVENTIONS
from exactsmatch.metrics.metric import AlignedMetric
from support import COMMAND, EXAMPLES, ROOT

LIBRARY, SERVICE = ROOT / "solver" / "exactsmatch", ROOT / "service" / "exactsmatch_service"
SOURCES = sorted([*LIBRARY.rglob("*.py"), *SERVICE.rglob("*.py")])
# The records themselves, and the code that is about one release, one script or one example.
SPECIFIC = [
    *(LIBRARY / name for name in ("formats", "frameworks", "metrics", "verify/first_release.py")),
    LIBRARY / "compat",
    *(SERVICE / name for name in ("cli/__init__.py", "cli/drop_in.py", "api/examples.py")),
    SERVICE / "web" / "pair" / "examples.js",
    SERVICE / "web" / "vendor",
]
NAMES = {*FORMATS, *FRAMEWORKS, *METRICS, *CONVENTIONS} - {"standard"}
NAMES |= {*MetricParameters.__annotations__, *FILE_OPTIONS}
NAMES |= {variant for framework in FRAMEWORKS.values() for variant in framework.variants}
# The same words in another sense: what people call a column of graphs, and a figure of `stats`.
OTHER_SENSES = {
    (LIBRARY / "corpus" / "rows.py", "amr"),
    (LIBRARY / "corpus" / "rows.py", "penman"),
    (LIBRARY / "analysis" / "stats.py", "reentrancies"),
}


def generic(paths):
    return [path for path in paths if not any(map(path.is_relative_to, SPECIFIC))]


def nodes_in(path, kind):
    tree = ast.parse(path.read_text(encoding="utf-8"))
    return [node for node in ast.walk(tree) if isinstance(node, kind)]


def test_generic_code_names_no_format_framework_or_metric():
    named = {
        (path, node.value) for path in generic(SOURCES) for node in nodes_in(path, ast.Constant)
    }
    named |= {
        (path, text)
        for path in generic(SERVICE.rglob("*.js"))
        for text in re.findall(r"""["'`]([\w.-]+)["'`]""", path.read_text(encoding="utf-8"))
    }
    assert {(path, text) for path, text in named if text in NAMES} == OTHER_SENSES


def test_no_two_classes_have_one_name():
    names = Counter(node.name for path in SOURCES for node in nodes_in(path, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []


@pytest.mark.parametrize("framework", FRAMEWORKS.values(), ids=FRAMEWORKS)
def test_a_framework_names_metrics_and_a_convention_that_fit_it(framework):
    assert framework.main_metric in framework.default_metrics
    assert all(framework in METRICS[name].frameworks for name in framework.default_metrics)
    assert CONVENTIONS[framework.script_convention].framework in (None, framework)


def test_the_worked_example_adds_a_metric(tmp_path):
    manual = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    example = manual[manual.index("## Adding a metric") :]
    blocks = dict(reversed(re.findall(r"^```(\w+)\n(.*?)^```", example, re.M | re.S)))
    metrics = shutil.copytree(LIBRARY, tmp_path / "exactsmatch") / "metrics"
    (metrics / "shape.py").write_text(blocks["python"])
    table = (metrics / "__init__.py").read_text()
    for hunk in blocks["diff"].split("@@\n"):
        before, after = (re.sub(rf"(?m)^\{sign}.*\n|^.", "", hunk) for sign in "+-")
        assert table.count(before) == 1
        table = table.replace(before, after)
    (metrics / "__init__.py").write_text(table)
    shutil.copytree(EXAMPLES, tmp_path / "examples")

    def output_of(command):
        done = subprocess.run([*COMMAND, *command], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    typed, _, shown = blocks["text"].partition("\n")
    _, _, command, *arguments = typed.split()
    assert output_of([command, *arguments]) == shown
    (tmp_path / "result.json").write_text(
        output_of(["score", *arguments, "--certificate", "--json"])
    )
    assert "confirmed" in output_of(["check", *arguments[:2], "result.json"])
    assert "metric:shape" in output_of(["errors", *arguments])


@dataclass(frozen=True, kw_only=True)
class FirstLetters(AlignedMetric):
    """A metric with a parameter, whose problem depends on both graphs."""

    letters: int = 0
    signature_keys = ("sense-discount",)  # an option that is declared already

    def configured(self, options):
        return replace(self, letters=round(10 * options["sense_discount"]))

    def signature_parts(self):
        return {"sense-discount": str(self.letters / 10)}

    def problem(self, pred, gold):
        vocabulary = Vocabulary()

        def shortened(triples):
            items = [
                ((role, value and value[: self.letters]), *ends)
                for (role, value), *ends in triples.items
            ]
            return vocabulary.encode(triples._replace(items=items))

        return AlignmentProblem(shortened(pred.triples), shortened(gold.triples))


def test_check_export_and_drawings_follow_a_metrics_own_problem(monkeypatch):
    smatch = METRICS["smatch"]
    metric = FirstLetters(name="srl", frameworks=smatch.frameworks, triples=smatch.triples)
    monkeypatch.setitem(METRICS, metric.name, metric)
    pair = "(a / ant :mod (r / red))", "(a / ape :mod (r / round))"
    options = {"metrics": [metric.name], "sense_discount": 0.1}
    result = exactsmatch.score(*pair, certificate=True, **options)
    assert result.scores[metric.name].exact.f1 == 1
    assert exactsmatch.check(*pair, result).optimal
    assert exactsmatch.export(*pair, **options) != exactsmatch.export(*pair, metrics=[metric.name])
    drawn = draw(*pair, **options).diagrams[metric.name].exact
    assert {label.status for node in drawn.pred.nodes for label in node.labels} == {"matched"}
