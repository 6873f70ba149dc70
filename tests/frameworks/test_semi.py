"""Reading a SEM-I."""

import os

import pytest

from exactsmatch import InputError
from exactsmatch.frameworks.semi import SemiFile, allowed_roles, read_semi
from support import example

GRAMMAR = example("grammar.smi")
FURTHER = """predicates:
  mod : ARG0 e, ARG1 u, ARG2 u.
  _away_p < mod : ARG0 e, ARG1 u.
  _in_p < mod.
  _in_p_dir < _in_p : ARG0 e, ARG1 u.
  _eat_v_1_rel : ARG0 e, ARG1 x.
  _eat_v_1_rel : ARG0 e, ARG1 x, [ ARG2 x ].  ; a second synopsis
"""


@pytest.fixture
def top_file(tmp_path):
    (tmp_path / "further.smi").write_text(FURTHER)
    (tmp_path / "top.smi").write_text(GRAMMAR + "include: further.smi\n")
    return tmp_path / "top.smi"


def test_the_roles_that_each_predicate_may_take(top_file):
    roles = read_semi(top_file).roles
    wanted = {
        "named": set(),
        "udef_q": {"RSTR"},
        '"_EAT_v_1_rel"': {"ARG1", "ARG2"},
        "_in_p": {"ARG1", "ARG2"},
        "_in_p_dir": {"ARG1", "ARG2"},
        "_away_p": {"ARG1"},
        "_floes/NNS_u_unknown": set(),
        "_icy/jj_u_unknown": {"ARG1"},
        "_and/or/vbd_u_unknown": {"ARG1", "ARG2"},
        "_untagged_u_unknown": {"ARG1", "ARG2"},
        "_is_v_id": None,
        "*top*": None,
    }
    assert {predicate: allowed_roles(roles, predicate) for predicate in wanted} == wanted


def test_a_file_that_windows_has_saved(top_file):
    wanted = read_semi(top_file)
    top_file.write_text(top_file.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert read_semi(top_file) == wanted


def test_a_change_to_an_included_file_is_seen(top_file):
    assert "_new_n_1" not in SemiFile.at(top_file).read().roles
    further = top_file.with_name("further.smi")
    further.write_text(FURTHER + "_new_n_1 : ARG0 x.\n")
    os.utime(further, (1, 1))
    assert "_new_n_1" in SemiFile.at(top_file).read().roles


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "cannot read broken.smi: No such file"),
        (b"\xff\xfe", "not UTF-8"),
        ("", "defines no predicates"),
        ("(o / otter)", "broken.smi, line 1: expected a section"),
        ("verbs:", "broken.smi, line 1: invalid SEM-I section"),
        ("predicates:\n_a_n_1 : ARG0 x", "broken.smi, line 2: expected a line like"),
        (GRAMMAR + "_a_v_1 : ARG0 e ARG1 x.", "line 29: expected a line like"),
        (GRAMMAR + "_a_v_1 : ARG0 e, [ ARG1 x.", "line 29: expected a line like"),
        ("\ninclude: lost.smi", "line 2: there is no file 'lost.smi'"),
        ("include: ./broken.smi", "includes itself"),
        ("predicates:\n_a_n_1 : ARG0 x.", "undefined role: ARG0.*top file"),
        (GRAMMAR + "one < other.\nother < one.", "inconsistent"),
    ],
    ids=range(12),
)
def test_a_broken_semi_is_explained(tmp_path, content, message):
    path = tmp_path / "broken.smi"
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(InputError, match=f"^semi.*{message}"):
        read_semi(path)
