"""A reference as a shared task: its rules, its submissions, and what a hidden one keeps hidden."""

import json
import re
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exactsmatch
from exactsmatch.scoring.results import Interval
from exactsmatch_service.client import Client
from exactsmatch_service.handlers import hidden
from graphs import random_corpus
from support import ROOT, as_json, counts, example, run

SECRET = "\n\n".join(
    f"# ::id canary{n}\n# ::snt canary words\n(canary / canary-01 :canary (b / bee :quant {n}))"
    for n in range(3)
)
_numbers = count()


@pytest.fixture
def add(server):
    """Adds a reference, and gives its name."""

    def add_reference(gold=SECRET, **settings):
        name = f"task-{next(_numbers)}"
        body = {"name": name, "gold": gold, "hidden": True, "daily_limit": 100}
        answer = server.http.post("/v1/references", json=body | settings)
        assert answer.status_code == 201, answer.text
        return name

    return add_reference


def submit(server, name, pred, headers=None, **options):
    body = {"pred": pred, "reference": name, **options}
    return server.http.post("/v1/score/corpus", json=body, headers=headers)


def test_no_route_leaks_a_hidden_reference(server):
    """Every route in the schema is tried, so one that is added later is tried too."""
    hidden = {"name": "secret", "gold": SECRET, "hidden": True, "daily_limit": 10_000}
    assert server.http.post("/v1/references", json=hidden).status_code == 201
    graph = "(a / b :c (d / bee))"
    bodies = [
        {"pred": [graph] * 3, "details": True},
        {"pred": [graph, "(a / b", ""]},
        {"pred": dict.fromkeys("abc", graph)},
        {"pred": [graph]},
        {"pred": [graph] * 3, "metrics": ["align-smatch"]},
        {"systems": {"one": [graph] * 3, "two": [graph] * 3}},
        {"candidates": {"one": [graph] * 3}, "by": "oracle"},
        {"pred": [graph] * 3, "ratings": [1, 2, 3]},
        {"pred": [graph] * 3},
        {},
    ]
    jobs = [server.submit(reference="secret", run="run", **body) for body in bodies[:3]]
    assert [server.finished(job_id)["status"] for job_id in jobs] == ["done", "done", "failed"]
    answers = []
    for method, path, operation in server.routes():
        if method == "delete":
            continue
        for job_id in jobs if "{job_id}" in path else jobs[:1]:
            address = path.format(job_id=job_id, name="secret", index=0)
            for output in "json", "csv":
                query = {"output": output, "baseline": jobs[0], "system": jobs[1]}
                for body in bodies if "requestBody" in operation else [None]:
                    sent = None if body is None else body | {"reference": "secret"}
                    answers.append(server.http.request(method, address, params=query, json=sent))
    for answer in answers:
        assert answer.status_code < 500
        assert "canary" not in answer.text, answer.url
        of_one_pair = r'"(pairs|alignment)":[\[{]|"details":\{"exact"|,index,'
        assert not re.search(of_one_pair, answer.text), answer.url
    assert "canary" not in server.log()
    totals = server.job(jobs[0])["result"]["scores"]["smatch"]["exact"]
    assert (totals["matched"], totals["gold_total"]) == (6, 15)


def padded(size, matching):
    """A graph of `size` triples, of which `matching` attributes are in `star(10)`."""
    roles = [f":k{n}" for n in range(matching)] + [f":x{n}" for n in range(size - 2 - matching)]
    return f"(a / and {' '.join(f'{role} 1' for role in roles)})"


def test_no_pair_can_be_read_from_the_figures(server, add):
    """Two submissions with the same sums differ in every pair, and get the same figures."""
    name = add("\n\n".join([padded(12, 10)] * 7))
    primes = 101, 103, 107, 109, 113, 127, 131
    first, second = (
        submit(
            server,
            name,
            list(map(padded, primes, matching, strict=True)),
            intervals=True,
            seed=seed,
        ).json()
        for matching, seed in (([1, 2, 3, 4, 5, 6, 7], 1), ([2, 1, 4, 3, 6, 7, 5], 2))
    )
    assert first == second
    assert first["scores"]["smatch"]["exact"]["matched"] == 28 + 14
    assert first["scores"]["smatch"]["intervals"]["seed"] == 0


def test_a_large_corpus_keeps_useful_figures(server, add):
    pred, gold = random_corpus(1, 1000), random_corpus(2, 1000)
    with Client(server.url) as client:
        shown = client.score_corpus(pred, reference=add(gold), intervals=True)
    ours = shown.scores["smatch"]
    true = exactsmatch.score_corpus(pred, gold, intervals=True).scores["smatch"]
    assert (ours.exact, ours.hill_climbing) == (true.exact, true.hill_climbing)
    assert ours.macro.f1 == round(true.macro.f1, 3)
    assert 0 <= ours.intervals.f1.high - true.intervals.f1.high < 0.002
    assert "rounded, in steps of up to 0.001" in exactsmatch.render(shown)


@given(st.floats(-1, 1), st.floats(-1, 1), st.sampled_from(hidden.STEPS))
def test_an_interval_is_rounded_outwards_by_less_than_a_step(one, other, step):
    low, high = sorted([one, other])
    wider = hidden.widened(Interval(low, high), step)
    assert -1e-9 <= low - wider.low < step + 1e-9
    assert -1e-9 <= wider.high - high < step + 1e-9


@pytest.mark.parametrize("pair_by", ["auto", "id", "sentence", "position"])
@pytest.mark.parametrize("size", [1, 3])
@pytest.mark.parametrize(
    ("right", "wrong"), [("::id b", "::id q"), ("::snt A bee.", "::snt A queen.")]
)
def test_a_right_guess_gets_the_same_answer_as_a_wrong_one(
    server, add, right, wrong, size, pair_by
):
    words = "ant", "bee", "cow"
    name = add("\n\n".join(f"# ::id {w[0]}\n# ::snt A {w}.\n(x / {w})" for w in words))
    key = right.split()[0]
    for others in [f"# {key} no{n}\n" for n in range(2)], ["", ""]:
        heads = ([f"# {guess}\n", *others][:size] for guess in (right, wrong))
        answers = [
            submit(server, name, "\n\n".join(head + "(x / bee)" for head in one), pair_by=pair_by)
            for one in heads
        ]
        assert answers[0].text == answers[1].text


def test_a_long_list_of_guessed_ids_is_not_sorted_out(server, add):
    name = add()
    right, wrong = (
        submit(server, name, {f"{stem}{n}": "(a / b)" for n in range(9)})
        for stem in ("canary", "finch")
    )
    assert (right.status_code, right.text) == (422, wrong.text)


def labelled(names, sentences, words):
    return "\n\n".join(
        (f"# ::id {name}\n" if name else "")
        + (f"# ::snt {text}\n" if text else "")
        + f"(x / {word})"
        for name, text, word in zip(names, sentences, words, strict=True)
    )


NOTHING = [None] * 4
FILES = [{"file": f"{n}.txt", "text": f"(x / c{n})"} for n in range(11)]


@pytest.mark.parametrize(
    ("pred", "gold"),
    [
        (labelled("dcba", NOTHING, "dcba"), labelled("abcd", NOTHING, "abcd")),
        (labelled("dba", NOTHING[1:], "dba"), labelled("abcd", NOTHING, "abcd")),
        (labelled("dba", NOTHING[1:], "dba") + "\n\n()", labelled("abcd", NOTHING, "abcd")),
        (labelled("dcbq", NOTHING, "dcba"), labelled("abcd", NOTHING, "abcd")),
        (labelled(NOTHING, "dcba", "dcba"), labelled(NOTHING, "abcd", "abcd")),
        (labelled("1234", "dcbq", "dcba"), labelled("1234", "abcd", "abcd")),
        (labelled(NOTHING, "wxyz", "abcd"), labelled("abcd", "abcd", "abcd")),
        (sorted(FILES, key=lambda file: file["file"]), "\n\n".join(one["text"] for one in FILES)),
    ],
    ids=[
        "ids",
        "one missing",
        "placeholder",
        "one mistyped",
        "sentences",
        "conflict",
        "other sentences",
        "numbered files",
    ],
)
def test_an_honest_submission_gets_the_librarys_score_or_its_refusal(server, add, pred, gold):
    answer = submit(server, add(gold), pred).json()
    try:
        wanted = as_json(exactsmatch.score_corpus(pred, gold))
    except exactsmatch.InputError as error:
        wanted = {"cause": error.cause}
    if "cause" in wanted:
        assert answer["cause"] == wanted["cause"]
    else:
        assert answer["scores"]["smatch"]["exact"] == wanted["scores"]["smatch"]["exact"]


def test_chinese_tuples_pair_by_id_or_position(server):
    with Client(server.url) as client:
        files = {"gold": example("gold.tsv"), "lengths": example("lengths.tsv")}
        client.add_reference("hidden-tuples", **files, hidden=True)
        wanted = exactsmatch.score_corpus(example("pred.tsv"), **files).scores
        for pair_by in "auto", "position":
            found = client.score_corpus(
                example("pred.tsv"), reference="hidden-tuples", pair_by=pair_by
            )
            assert list(map(counts, found.scores.values())) == list(map(counts, wanted.values()))


def test_only_what_could_reveal_something_costs_a_submission(server, add):
    name, team = add(daily_limit=2), server.as_person("eager")
    good = ["(a / b)"] * 3

    def left():
        return server.http.get(f"/v1/references/{name}", headers=team).json()["submissions_left"]

    free = [{"pred": pred} for pred in ("", "no graph here", ["(", "(", "("], good[:2], "\0")]
    for route in "/v1/jobs", "/v1/score/corpus":
        for body in *free, {"pred": good, "top": "concept"}, {"pred": good, "pair_by": "id"}:
            answer = server.http.post(route, json=body | {"reference": name}, headers=team)
            assert (answer.status_code, left()) == (422, 2), body
    key = team | {"Idempotency-Key": "first"}
    job_id = server.submit(key, pred=good, reference=name)
    assert (
        submit(server, name, dict(zip("abc", good, strict=True)), team).status_code,
        left(),
    ) == (422, 0)
    assert server.submit(key, pred=good, reference=name) == job_id
    server.http.delete(f"/v1/jobs/{job_id}", headers=team)
    for route in "/v1/jobs", "/v1/score/corpus":
        refused = server.http.post(route, json={"pred": good, "reference": name}, headers=team)
        assert refused.status_code == 429
        assert 0 < int(refused.headers["retry-after"]) <= 86_400
    own = server.http.get(f"/v1/references/{name}").json()
    reset = datetime.fromisoformat(own["submissions_reset"])
    assert (own["submissions_left"], f"{reset:%T %Z}") == (2, "00:00:00 UTC")
    assert timedelta(0) < reset - datetime.now(UTC) <= timedelta(days=1)


@pytest.mark.parametrize("is_hidden", [False, True])
def test_a_task_has_one_board_with_each_teams_best_run(server, add, is_hidden):
    gold = example("gold.amr")
    name = add(gold, hidden=is_hidden, top="concept", best_only=True)
    red, blue = server.as_person("red"), server.as_person("blue")
    sent = [
        (red, "weak", {"pred": example("other.amr"), "seed": 4}),
        (blue, "fair", {"pred": example("pred.amr"), "top": "concept", "solver": "ortools"}),
        (red, "perfect", {"pred": gold, "metrics": ["smatch"]}),
        (blue, "withdrawn", {"pred": gold}),
    ]
    jobs = [
        server.finished(server.submit(team, reference=name, run=run, **body))
        for team, run, body in sent
    ]
    server.http.delete(f"/v1/jobs/{jobs[-1]['id']}", headers=blue)
    for other in {"top": "constant"}, {"metrics": ["concepts"]}, {"repair": True}:
        refused = submit(server, name, gold, red, **other)
        assert (refused.status_code, "the reference has fixed" in refused.text) == (422, True)
    if not is_hidden:
        assert (
            "top:concept"
            in server.http.post("/v1/errors", json={"pred": gold, "reference": name}).text
        )
    with Client(server.url) as organiser:
        (board,) = organiser.leaderboard(name).boards
        assert "top:concept" in board.signature
        assert [(one.rank, one.run) for one in board.runs] == [(1, "perfect"), (2, "fair")]
        assert len(organiser.leaderboard(name, best_only=False).boards[0].runs) == 3
        listed = organiser.submissions(name)
    assert [one.run for one in listed] == ["withdrawn", "perfect", "fair", "weak"]
    assert listed[0].scores["smatch"].f1 == 1
    own = server.http.get(f"/v1/references/{name}/submissions", headers=red).json()
    assert [one["run"] for one in own] == ["perfect", "weak"]


def test_a_deadline_can_be_set_and_moved_by_the_organiser(server):
    team, env = server.as_person("late"), {"EXACTSMATCH_SERVER": server.url}
    add = "references", "add", "closed", "other.amr", "--hidden", "--deadline"
    assert "timezone" in run(*add, "2001-02-03T04:05", env=env).stderr
    for unusable in "20300531", "9999-12-31T23:59-12:00":
        assert "deadline: Input should be" in run(*add, unusable, env=env).stderr
    assert "2001-02-03 16:05" in run(*add, "2001-02-03T04:05-12:00", env=env).stdout
    closed = server.http.get("/v1/references/closed", headers=team).json()
    assert (closed["submissions_left"], closed["submissions_reset"]) == (0, None)
    body = {"pred": example("other.amr"), "reference": "closed"}
    for route in "/v1/jobs", "/v1/score/corpus":
        late = server.http.post(route, json=body, headers=team)
        assert (late.status_code, "deadline" in late.text) == (403, True)
    assert (
        server.http.patch(
            "/v1/references/closed", json={"deadline": None}, headers=team
        ).status_code
        == 403
    )
    changed = run("references", "change", "closed", "--deadline", "none", "--json", env=env)
    assert json.loads(changed.stdout)[0]["daily_limit"] == 5
    assert server.http.post("/v1/score/corpus", json=body, headers=team).is_success
    assert re.search(r"late .* scored +1.0000", run("submissions", "closed", env=env).stdout)


def test_options_that_cannot_work_are_refused_when_the_task_is_set(server):
    for gold, options in ("gold.amr", {"metrics": ["edm"]}), ("gold.tsv", {"hidden": True}):
        body = {"name": "unusable", "gold": example(gold), **options}
        assert server.http.post("/v1/references", json=body).status_code == 422


def test_the_manuals_codabench_program(tmp_path):
    manual = (ROOT / "docs" / "shared-task.md").read_text()
    (program,) = re.findall(r"^```python\n(.*?)^```", manual, re.M | re.S)
    for folder, name in ("ref", "gold.amr"), ("res", "pred.amr"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / name).write_text(example(name))
    command = [sys.executable, "-c", program, tmp_path, tmp_path]
    subprocess.run(command, check=True)
    assert json.loads((tmp_path / "scores.json").read_text())["f1"] == pytest.approx(72 / 84)
    (tmp_path / "res" / "pred.amr").write_text("not\n\na\n\ngraph\n\nat all")
    assert subprocess.run(command, capture_output=True).returncode == 1


@pytest.mark.parametrize("table", ["score", "pairs"])
def test_a_table_that_there_will_not_be_costs_no_submission(server, add, table):
    name = add()
    asked = {"output": "csv", "table": table}
    answer = server.http.post(
        "/v1/score/corpus", params=asked, json={"pred": SECRET, "reference": name}
    )
    done = run(
        "score", "-", "--server", server.url, "--reference", name, "--table", table, stdin=SECRET
    )
    assert (answer.status_code, done.returncode) == (422, 2)
    assert server.http.get(f"/v1/references/{name}/submissions").json() == []
