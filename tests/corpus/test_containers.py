"""A corpus gives the same score whatever holds it."""

import csv
import gzip
import io
import json

import pandas
import penman
import pytest
from hypothesis import given
from hypothesis import strategies as st
from penman.models import amr

import exactsmatch
from exactsmatch.formats import text as text_module
from exactsmatch_service.client import Client
from graphs import as_penman, graphs
from support import counts, example, run

GRAPHS = {
    "s1": '(c / city\n  :name (n / name :op1 "Oslo, Norway"))',
    "s2": "(r / raft :consist-of (l / log))",
    "s3": "(d / dog)",
}
BLOCKS = [f"# ::id {name}\n{graph}\n" for name, graph in GRAPHS.items()]
GOLD = "\n".join(BLOCKS)
ROWS = [{"id": name, "sentence": f'"Say {name}', "amr": GRAPHS[name]} for name in reversed(GRAPHS)]
ONE_LINE = [{**row, "amr": row["amr"].replace("\n", "")} for row in ROWS]
PERFECT = [11, 11, 11]


def smatch(pred, gold=GOLD, **options):
    return counts(exactsmatch.score_corpus(pred, gold, **options).scores["smatch"])


def json_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([rows[0], *(row.values() for row in rows)])
    return text.getvalue()


FILES = {
    "gzip": gzip.compress(GOLD.encode()),
    "json lines": json_lines(ROWS),
    "compressed json lines": gzip.compress(json_lines(ROWS).encode()),
    "json lines under a comment": "// run 3\n" + json_lines(ROWS),
    "json list under a comment": "# run 3\n" + json.dumps(ROWS, indent=1),
    "json list": json.dumps(ROWS),
    "indented json list": json.dumps(ROWS, indent=2),
    "json list of graphs": json.dumps(list(GRAPHS.values())),
    "json lines of graphs": json_lines(GRAPHS.values()),
    "json by id": json.dumps(dict(reversed(GRAPHS.items())), indent=1),
    "ids in the graphs": json_lines({"output": block} for block in reversed(BLOCKS)),
    "csv": table(ROWS),
    "csv from a data frame": table([{"": n} | row for n, row in enumerate(ROWS)]),
    "csv with a title": "Run 3,,\n,,\n" + table(ROWS),
    "csv with one column": table([{"graph": graph} for graph in GRAPHS.values()]),
    "semicolons": table(ROWS, delimiter=";", quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "an index and the graphs": table([{"": n, "0": one} for n, one in enumerate(GRAPHS.values())]),
    "all quoted": table(ROWS, quoting=csv.QUOTE_ALL),
    "tsv": table(ROWS, delimiter="\t"),
    "unquoted tsv": table(ONE_LINE, delimiter="\t", quoting=csv.QUOTE_NONE, quotechar=None),
    "another name for the ids": table([{"example": row["id"], "amr": row["amr"]} for row in ROWS]),
    "counted rows with ids in the graphs": json_lines(
        {"id": number, "amr": block} for number, block in enumerate(reversed(BLOCKS))
    ),
    "wrapped rows": json.dumps({"version": 2, "data": ROWS}),
    "one column with no header": table([{"": graph} for graph in GRAPHS.values()]).partition("\n")[
        2
    ],
    "tsv with no header": "".join(f"{row['id']}\t{row['amr']}\n" for row in ONE_LINE),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_in_each_container(name, server):
    assert smatch(FILES[name]) == smatch(GOLD, FILES[name]) == PERFECT
    answer = server.http.post("/v1/score/corpus", files={"pred": FILES[name], "gold": GOLD})
    assert answer.json()["scores"]["smatch"]["exact"]["matched"] == 11


OBJECTS = {
    "an open file": lambda: io.StringIO(GOLD),
    "an open binary file": lambda: io.BytesIO(FILES["gzip"]),
    "several open files": lambda: [io.StringIO("\n".join(BLOCKS[:2])), io.StringIO(BLOCKS[2])],
    "a mapping": lambda: dict(reversed(GRAPHS.items())),
    "rows": lambda: ROWS,
    "a data frame": lambda: pandas.DataFrame(ROWS),
    "a series": lambda: pandas.DataFrame(ROWS).set_index("id").rename_axis(None)["amr"],
    "graphs": lambda: penman.loads(GOLD)[::-1],
    "graphs of the AMR model": lambda: penman.loads(GOLD, model=amr.model)[::-1],
    "graphs made by hand": lambda: [
        penman.Graph(one.triples, one.top) for one in penman.loads(GOLD)
    ],
    "graphs by id": lambda: {name: penman.decode(GRAPHS[name]) for name in reversed(GRAPHS)},
    "trees": lambda: list(penman.iterparse(GOLD))[::-1],
}


@pytest.mark.parametrize("name", OBJECTS)
def test_python_objects(name, server):
    assert smatch(OBJECTS[name]()) == smatch(GOLD, OBJECTS[name]()) == PERFECT
    with Client(server.url) as client:
        assert counts(client.score_corpus(OBJECTS[name](), GOLD).scores["smatch"]) == PERFECT


@given(graphs(6), st.sampled_from([":consist-of", ":prep-out-of"]), st.booleans())
def test_a_penman_graph_scores_as_its_text(graph, role, with_amr_model):
    text = as_penman([(s, role if r == ":ARG1" else r, t) for s, r, t in dict.fromkeys(graph)])
    decoded = penman.decode(text, model=amr.model if with_amr_model else None)
    for given_as in decoded, penman.parse(text):
        assert exactsmatch.score(given_as, text).scores["smatch"].exact.f1 == 1


def test_a_penman_graph_keeps_a_role_that_was_written_as_consist():
    text = "(l / log :consist (r / raft))"
    assert exactsmatch.score(penman.decode(text), text).scores["smatch"].exact.f1 == 1


@pytest.mark.parametrize("name", ["eds", "sdp", "camr"])
def test_a_table_can_hold_any_format(name):
    text = example(f"gold.{name}").replace("#SDP 2015\n", "")
    rows = [{"graph": graph} for graph in text.strip().split("\n\n")]
    assert smatch(json_lines(rows), text) == smatch(table(rows), text) == smatch(text, text)


@pytest.mark.parametrize("write", [json_lines, table, list])
def test_the_field_must_be_named_where_several_hold_graphs(write):
    both = write([{**row, "guess": "(d / dog)"} for row in ROWS])
    with pytest.raises(exactsmatch.InputError, match=r"'amr', 'guess'.*--field"):
        smatch(both)
    with pytest.raises(exactsmatch.InputError, match="no field 'gues'; the rows have 'id'"):
        smatch(both, field="gues")
    assert smatch(both, write(ROWS), field="guess") == [4, 6, 11]
    result = exactsmatch.score_corpus(both, both, field="guess", gold_field="amr", certificate=True)
    assert counts(result.scores["smatch"]) == [4, 6, 11]
    assert "|field:guess|gold-field:amr|" in result.scores["smatch"].signature
    assert exactsmatch.check(both, both, result).optimal


@pytest.mark.parametrize(
    ("saved", "line"),
    [
        (json_lines(ROWS).replace('(d / dog)"}', "(d / d"), 1),
        (json_lines(ROWS).replace('"(d / dog)"', "null"), 1),
        (json_lines(ROWS).replace('"(d / dog)"', "NaN"), 1),
        (json_lines(ROWS).replace(', "amr": "(d / dog)"', ""), 1),
        (json.dumps(GRAPHS | {"s3": None}), 1),
        (FILES["tsv with no header"].replace("(d / dog)", "Sorry"), 1),
        (table(ROWS).replace("(d / dog)", ""), 2),
        (table(ROWS).replace("(d / dog)", "(d / dog),(e / eel)"), 2),
        (table(ROWS).replace("(d / dog)", "(d / dog"), 2),
    ],
)
def test_a_bad_row_costs_only_its_own_pair(saved, line):
    result = exactsmatch.score_corpus(saved, GOLD)
    assert counts(result.scores["smatch"]) == [9, 9, 11]
    assert [(item.id, item.line) for item in result.invalid] == [("s3", line)]


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (
            json_lines({"id": n, "text": "A dog."} for n in range(3)),
            "no field holds a graph",
        ),
        (json_lines({"gold": one, "guess": [one]} for one in GRAPHS.values()), "may be gold's"),
        (json_lines({"amr": one, "output": "Sorry."} for one in GRAPHS.values()), "may be gold's"),
        (table(ROWS).replace('""Oslo', '"Oslo'), "line 4: the quotation marks"),
        (json.dumps(ROWS, indent=1)[:-30], r"line \d+, column \d+: this is not JSON"),
        (FILES["gzip"][:-9], "compressed file is damaged"),
    ],
)
def test_a_damaged_container_is_refused(saved, message):
    with pytest.raises(exactsmatch.InputError, match=message):
        smatch(saved)


def test_a_compressed_file_counts_at_its_full_size(monkeypatch, start_server):
    large = gzip.compress(b" " * 700_000)
    answer = start_server("--max-body-mb", 1).http.post(
        "/v1/score/corpus", files={"pred": large, "gold": large}
    )
    assert answer.status_code == 413
    monkeypatch.setattr(text_module, "MAX_CORPUS_BYTES", 10_000)
    with pytest.raises(exactsmatch.LimitError):
        smatch(large)


def write(folder, files):
    folder.mkdir()
    for name, content in files.items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def test_a_release_is_read_in_name_order(tmp_path, server):
    parts = {
        "b.txt.gz": gzip.compress(BLOCKS[2].encode()),
        "a.txt": "# A release\n\n" + "\n".join(BLOCKS[:2]),
    }
    folder = write(tmp_path / "release", parts | {"README.md": "Three graphs.", ".DS_Store": b"\0"})
    pred, files = "\n\n".join(GRAPHS.values()), [folder / name for name in parts]
    assert smatch(pred, folder) == smatch(pred, files) == PERFECT
    assert "in name order" in exactsmatch.score_corpus(pred, files).pairing
    for gold in [folder], files:
        assert '"matched":11' in run("score", "-", *gold, "--json", stdin=pred).stdout
    uploads = [("pred", ("pred", pred)), *(("gold", part) for part in parts.items())]
    answer = server.http.post("/v1/score/corpus", files=uploads)
    assert answer.json()["scores"]["smatch"]["exact"]["matched"] == 11
    (folder / "c.txt").write_text("\n(a / b")
    with pytest.raises(exactsmatch.GraphError, match=r"^gold, graph 4 \(id c\), c\.txt, line 2,"):
        smatch(GOLD, folder)


def test_a_folder_with_a_file_for_each_graph(tmp_path):
    folder = write(tmp_path / "pred", {"s3.amr": GRAPHS["s3"], "s2.amr": ""})
    result = exactsmatch.score_corpus(folder, GOLD)
    assert counts(result.scores["smatch"]) == [2, 2, 11]
    assert [(item.kind, item.file) for item in result.invalid] == [
        ("missing", None),
        ("invalid", "s2.amr"),
    ]
    # A list of such files is a list of graphs, in its own order.
    assert smatch([folder / "s3.amr", folder / "s2.amr"], ["(d / dog)", "(e / eel)"]) == [2, 2, 4]


def test_files_pair_by_their_names(tmp_path):
    folder = write(tmp_path / "pred", {f"{name}.amr": graph for name, graph in GRAPHS.items()})
    files = sorted(folder.iterdir())
    assert smatch(files[::-1], files) == smatch(files[::-1]) == PERFECT
    renamed = write(tmp_path / "other", {f"t{name}.amr": graph for name, graph in GRAPHS.items()})
    assert exactsmatch.prepare(folder).digest != exactsmatch.prepare(renamed).digest


def test_files_of_one_name_must_hold_the_same_sentences(tmp_path):
    one, two, three = (f"{graph}\n\n" for graph in GRAPHS.values())
    pred = write(tmp_path / "pred", {"a.amr": one, "b.amr": two + three})
    gold = write(tmp_path / "gold", {"a.amr": one + two, "b.amr": three})
    with pytest.raises(exactsmatch.InputError, match="another file's"):
        smatch(pred, gold)


def test_a_folder_of_completions(tmp_path):
    chatty = {
        f"{name}.txt": f"<think>\n\n(a / b)\n\n</think>\n\nHere:\n\n{GRAPHS[name]}"
        for name in ("s1", "s3")
    }
    assert smatch(write(tmp_path / "pred", chatty), repair=True) == [7, 7, 11]


def test_one_table_is_not_scored_against_itself_by_mistake():
    both = json_lines({"pred": "(d / dog)", "gold": graph} for graph in GRAPHS.values())
    with pytest.raises(exactsmatch.InputError, match="--gold-field"):
        smatch(both, both, field="pred")


def test_numbered_files_are_not_paired_in_a_doubtful_order(tmp_path):
    graphs = {f"out{n}.amr": f"(a / c{n})" for n in range(11)}
    with pytest.raises(exactsmatch.InputError, match="pad the numbers"):
        smatch(write(tmp_path / "pred", graphs), list(graphs.values()))


def test_http_takes_null_and_nan_in_a_list(server):
    body = json.dumps({"pred": [None, float("nan"), GRAPHS["s3"]], "gold": GRAPHS})
    assert (
        server.http.post("/v1/score/corpus", content=body).json()["scores"]["smatch"]["exact"][
            "matched"
        ]
        == 2
    )
    job = server.finished(server.http.post("/v1/jobs", content=body).json()["id"])
    assert [item["id"] for item in job["result"]["invalid"]] == ["s1", "s2"]


@pytest.mark.parametrize(
    "candidates",
    [
        exactsmatch.prepare(GOLD),
        json_lines(ROWS),
        penman.loads(GOLD),
        [[["a", ":instance", "ant"], ["b", "instance", "bee"]], None, [["d", "/", "big dog"]]],
        [None, "(d / dog)", "# ::id last"],
        example("gold.eds"),
        example("gold.tsv"),
    ],
    ids=["prepared", "rows", "penman", "triples", "gaps", "eds", "tuples"],
)
def test_what_rerank_saves_reads_back(candidates):
    saved = exactsmatch.rerank([candidates]).as_file()
    options = {"metrics": ["smatch"], "skip_invalid_gold": True}
    assert smatch(saved, candidates, **options) == smatch(candidates, candidates, **options)
