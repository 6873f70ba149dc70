"""The store: older versions of it, large documents, each person's share, and retention."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exactsmatch_service.client import Client
from exactsmatch_service.schema.problems import ServiceError
from exactsmatch_service.store import documents, opening
from exactsmatch_service.store.database import FILE_NAME, Database
from graphs import random_corpus
from support import counts, run, wait_for

HERE = Path(__file__).parent
PAIR = {"pred": "(a / b)", "gold": "(a / b)"}


def leave_old_store(folder, script):
    """As a killed server of version 0.1.0 leaves it, with everything still in its log."""
    (folder / "data").mkdir()
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        connection.executescript("PRAGMA journal_mode = WAL;" + (HERE / script).read_text())
        for name in FILE_NAME, f"{FILE_NAME}-wal":
            shutil.copy(folder / name, folder / "data")


def holds(new, old):
    """Whether `new` has all that `old` has."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old, strict=True))
    return new == old


def test_a_store_of_version_1_keeps_its_token_and_runs_its_queued_job(start_server, tmp_path):
    leave_old_store(tmp_path, "store-1.sql")
    with Client(start_server().url, "xsm_only-for-this-test") as client:
        waiting, done = client.jobs()
        for job in waiting, done:
            assert counts(client.wait(job.id).scores["smatch"].pairs[0]) == [2, 2, 3]
        assert [entry.run for entry in client.leaderboard("tiny").boards[0].runs] == ["first"]


def test_a_store_of_version_1_answers_as_it_did_and_never_expires(start_server, tmp_path):
    leave_old_store(tmp_path, "store-1-used.sql")
    server = start_server("--keep-days", 1e-9)
    new_job = server.submit(**PAIR)
    wait_for(lambda: server.http.get(f"/v1/jobs/{new_job}").status_code == 404)
    for path, old in map(json.loads, (HERE / "store-1-used.jsonl").read_text().splitlines()):
        if "/pairs/" in path and "request" in old:
            del old["request"]["properties"]  # which means nothing for AMR, and is left at auto
        assert holds(server.http.get(path).json(), old), path
    assert server.query("PRAGMA user_version") == [(4,)]
    assert server.query("PRAGMA journal_mode") == [("delete",)]
    assert {file.name for file in server.data.iterdir()} == {FILE_NAME, "server.lock"}

    with Client(server.url) as client:
        for job in client.jobs():
            result = client.job(job.id).result
            scores = result.scores.items() if result else ()
            assert job.scores == {metric: score.exact for metric, score in scores}
        assert [(one.run, one.status) for one in client.submissions("shut")] == [
            (None, "scored"),
            ("two", "scored"),
            ("one", "scored"),
        ]
        assert server.query("SELECT reference, person, count FROM daily_counts") == [
            ("shut", "local", 3)
        ]
        runs = [run.id for run in client.leaderboard("shut").boards[0].runs]
        query = {"baseline": runs[0], "system": runs[1]}
        assert (
            server.http.get("/v1/references/shut/significance", params=query).json()["p_bootstrap"]
            > 0.05
        )
        result = client.score_corpus(["(a / ant)", "(b / bee)"], reference="shut")
        assert counts(result.scores["smatch"]) == [4, 4, 5]


def test_a_store_from_a_newer_release_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.execute("PRAGMA user_version = 99")
    done = run("serve", "--port", 0, "--data-dir", tmp_path)
    assert (done.returncode, "newer exactsmatch" in done.stderr) == (2, True)


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    """With chunks so small that a few bytes make a large document."""
    folder = tmp_path_factory.mktemp("documents")
    with opening.claim(folder), pytest.MonkeyPatch.context() as patch:
        patch.setattr(documents, "CHUNK_BYTES", 5)
        patch.setattr(documents, "CHUNKS_AT_ONCE", 3)
        patch.setattr(documents, "SMALLEST_DOCUMENT_BYTES", 0)
        yield Database(folder)


def store(database, pieces, most_bytes=1000):
    stored = documents.Documents(database, most_bytes)
    with stored.drafting("ann", pieces) as draft, database.transaction(writing=True) as connection:
        draft.keep(connection, "holder", "name")
    return stored


def is_empty(database):
    return not database.rows("SELECT 1 FROM chunks UNION SELECT 1 FROM documents")


@settings(max_examples=30)
@given(st.lists(st.binary(max_size=20), max_size=4), st.data())
def test_a_document_comes_back_whole_or_in_spans_and_leaves_nothing(database, pieces, data):
    whole = b"".join(pieces)
    cuts = sorted(data.draw(st.sets(st.integers(0, len(whole)))))
    spans = data.draw(st.permutations(list(zip(cuts[::2], cuts[1::2], strict=False))))
    stored = store(database, pieces)
    document = stored.open("holder", "name")
    read = document.read(), document.read_spans(spans)
    with database.transaction(writing=True) as connection:
        stored.release(connection, "holder")
    stored.sweep()
    assert read == (whole, [whole[start:end] for start, end in spans])
    assert is_empty(database)


def test_a_document_past_the_share_stops_early_and_leaves_nothing(database):
    pieces = iter([b"12345"] * 100)
    with pytest.raises(ServiceError, match="may store"):
        store(database, pieces, most_bytes=40)
    assert len(list(pieces)) > 80
    documents.Documents(database, 40).sweep()
    assert is_empty(database)


@pytest.mark.slow
def test_each_person_has_a_share_and_unnamed_jobs_expire(start_server):
    server = start_server("--max-stored-mb-each", 1, "--keep-days", 3)
    greedy, other = server.as_person("greedy"), server.as_person("other")
    large = PAIR | {"pred": "(a / b)" + " " * 600_000}
    first = server.finished(server.submit(greedy, **large), greedy)
    for route, body in ("jobs", large), ("references", {"name": "large", "gold": large["pred"]}):
        refused = server.http.post(f"/v1/{route}", json=body, headers=greedy)
        assert (refused.status_code, "may store 1 MiB" in refused.text) == (429, True)
    assert 600_000 < server.http.get("/v1/me", headers=greedy).json()["stored_bytes"] < 700_000
    server.submit(other, **large)
    detailed = {"pred": random_corpus(1, 150), "gold": random_corpus(2, 150), "details": True}
    no_room = server.finished(server.submit(greedy, **detailed), greedy)
    assert (no_room["status"], no_room["error"]["status"]) == ("failed", 429)
    server.http.delete(f"/v1/jobs/{first['id']}", headers=greedy)
    server.submit(greedy, **large)

    finished, expires = (datetime.fromisoformat(first[key]) for key in ("finished", "expires"))
    assert expires - finished == timedelta(days=3)
    server.http.post("/v1/references", json={"name": "dev", "gold": "(a / b)"})
    unnamed, named = (
        server.finished(server.submit(pred="(a / b)", reference="dev", run=name))
        for name in (None, "best")
    )
    assert named["expires"] is None
    server.query("UPDATE jobs SET finished = '2000-01-01T00:00:00+00:00' WHERE person = 'local'")
    wait_for(lambda: server.http.get(f"/v1/jobs/{unnamed['id']}").status_code == 404)
    assert server.job(named["id"])["result"] == named["result"]
