"""Scoring over HTTP, against a real server."""

import re

import pytest

import exactsmatch
from graphs import as_penman, hard_pair, random_corpus, random_graph
from support import as_json, example

PAIR = {"pred": "(a / ant :x (b / bee))", "gold": "(a / ant :x (c / cow))"}


@pytest.mark.parametrize(
    "body",
    [
        PAIR,
        PAIR | {"solver": "ortools", "details": True},
        PAIR | {"solver": "pulp", "hill_climbing": False},
        {"pred": as_penman(random_graph(1, 900, 90, 900)), "gold": [["a", ":instance", "c1"]]},
    ],
)
def test_a_pair_gets_the_librarys_result(server, body):
    assert server.http.post("/v1/score", json=body).json() == as_json(exactsmatch.score(**body))


def test_a_corpus_gets_the_librarys_result(server):
    body = {"pred": random_corpus(1, 300), "gold": random_corpus(2, 300), "seed": 5}
    answer = server.http.post("/v1/score/corpus", json=body)
    assert answer.json() == as_json(exactsmatch.score_corpus(**body))


def test_uploads(server):
    texts = {name: example(f"{name}.tsv") for name in ("pred", "gold", "lengths")}
    files = {name: (name, text.encode("utf-8-sig")) for name, text in texts.items()}
    form = {"metrics": ["smatch", "align-smatch"], "hill_climbing": "false", "seed": ""}
    answer = server.http.post("/v1/score/corpus", files=files, data=form)
    wanted = exactsmatch.score_corpus(**texts, metrics=form["metrics"], hill_climbing=False)
    assert answer.json() == as_json(wanted)
    files["gold"] = ("gold", texts["gold"].encode("gbk"))
    refusal = server.http.post("/v1/score/corpus", files=files)
    assert (refusal.status_code, refusal.json()["side"]) == (422, "gold")


@pytest.mark.parametrize("part", [(None, "(a / café)".encode("latin-1")), ("f", b"(a / caf\xe9)")])
def test_an_upload_is_utf_8_whether_it_is_a_field_or_a_file(server, part):
    answer = server.http.post("/v1/score", files={"pred": (None, "(a / café)"), "gold": part})
    assert (answer.status_code, answer.json()["side"]) == (422, "gold")
    assert "UTF-8" in answer.json()["cause"]


@pytest.mark.parametrize(
    ("boundary", "content"),
    [
        ("", b"--b--"),
        ("; boundary=b", b"junk"),
        ("; boundary=b", b"--b\r\n\r\nno name\r\n--b--"),
        ("; boundary=b", b'--b\r\nContent-Disposition: form-data; name="pred"\r\n\r\n(a / cut'),
    ],
)
def test_a_broken_upload_gets_400(server, boundary, content):
    headers = {"Content-Type": f"multipart/form-data{boundary}"}
    assert server.http.post("/v1/score/corpus", content=content, headers=headers).status_code == 400


def test_a_bad_graph_is_a_problem_document(server):
    answer = server.http.post("/v1/score", json=PAIR | {"gold": "(a / b\n :x (a / c))"})
    assert (answer.status_code, answer.headers["content-type"]) == (422, "application/problem+json")
    problem = answer.json()
    assert (problem["side"], problem["line"], problem["column"]) == ("gold", 2, 6)
    assert problem["cause"] == "the variable 'a' is defined twice"


@pytest.mark.parametrize("route", ["/v1/score", "/v1/score/corpus"])
@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"[]",
        b"{",
        b"\xff\xfe",
        b"[" * 100_000,
        b'{"pred": "(a / b)"}',
        b'{"pred": 3, "gold": "(a / b)"}',
        b'{"pred": "(a / \\ud800)", "gold": "(a / b)"}',
        b'{"pred": "(a / b)", "gold": "(a / b)", "time_limit": NaN}',
        b'{"pred": "(a / b)", "gold": "(a / b)", "metrics": ["bleu"]}',
        b'{"pred": "(a / b)", "gold": "(a / b)", "jobs": 9}',
    ],
    ids=lambda content: ascii(content[-30:]),
)
def test_bad_bodies_get_422(server, route, content):
    answer = server.http.post(route, content=content)
    assert (answer.status_code, answer.json()["status"]) == (422, 422)


def test_a_graph_past_a_limit_gets_413(server):
    deep = "".join(f"(n{i} / c :r " for i in range(400)) + "1" + ")" * 400
    assert server.http.post("/v1/score", json=PAIR | {"pred": deep}).status_code == 413


def test_a_time_out_is_an_answer(server):
    pred, gold = hard_pair()
    answer = server.http.post("/v1/score", json={"pred": pred, "gold": gold, "time_limit": 0.3})
    exact = answer.json()["scores"]["smatch"]["exact"]
    assert not exact["optimal"]
    assert exact["matched"] < exact["upper_bound"]


def test_docs_need_no_network(server):
    page = server.http.get("/docs").text
    links = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert links
    for link in links:
        assert link.startswith("/")
        assert server.http.get(link).status_code == 200


def test_every_documented_example_runs(server):
    ran = 0
    for path, methods in server.http.get("/openapi.json").json()["paths"].items():
        content = methods.get("post", {}).get("requestBody", {}).get("content", {})
        examples = content.get("application/json", {}).get("examples", {})
        assert examples or not content, path
        for title, shown in examples.items():
            answer = server.http.post(path, json=shown["value"])
            assert answer.is_success, (path, title, answer.text)
            ran += 1
    assert ran >= 5
