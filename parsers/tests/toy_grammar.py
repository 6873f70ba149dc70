"""A tiny treebank of sentences like "The dog chased Kim.", in CoNLL-U and in DMRS."""

import itertools
import re

NOUNS = ["dog", "cat", "bird", "horse"]
VERBS = {"chased": "chase", "liked": "like", "followed": "follow"}
# A name that comes only once shows a parser what to do with a new one.
_RARE_NAMES = map("".join, itertools.product(["Ka", "Lo", "Mi", "Nu"], "bdl"))
TEXTS = [
    f"The {noun} {verb} {name}."
    for noun, verb in itertools.product(NOUNS, VERBS)
    for name in ("Kim", "Lee", next(_RARE_NAMES))
]

SEMI = """\
variables:
  u.
  i < u.
  p < u.
  h < p.
  e < i.
  x < i & p.
roles:
  ARG0 : i.
  ARG1 : u.
  ARG2 : u.
  RSTR : h.
  BODY : h.
predicates:
  _the_q : ARG0 x, RSTR h, BODY h.
  proper_q : ARG0 x, RSTR h, BODY h.
  named : ARG0 x.
  _dog_n_1 : ARG0 x.
  _cat_n_1 : ARG0 x.
  _bird_n_1 : ARG0 x.
  _horse_n_1 : ARG0 x.
  _chase_v_1 : ARG0 e, ARG1 x, ARG2 x.
  _like_v_1 : ARG0 e, ARG1 x, ARG2 x.
  _follow_v_1 : ARG0 e, ARG1 x, ARG2 x.
"""


def _words(text):
    return list(re.finditer(r"\w+|\.", text))


def conllu_of(text, id):
    tags, heads = ["DT", "NN", "VBD", "NNP", "."], [2, 3, 0, 3, 3]
    relations = ["det", "nsubj", "root", "dobj", "punct"]
    rows = [
        f"{n + 1}\t{word[0]}\t{VERBS.get(word[0], word[0])}\t_\t{tags[n]}\t_\t{heads[n]}\t"
        f"{relations[n]}\t_\tTokenRange={word.start()}:{word.end()}\n"
        for n, word in enumerate(_words(text))
    ]
    return f"# sent_id = {id}\n# text = {text}\n{''.join(rows)}\n"


def dmrs_of(text, id):
    _, noun, verb, name, _ = (word[0] for word in _words(text))
    spans = [f"<{word.start()}:{word.end()}>" for word in _words(text)]
    return (
        f"dmrs {id} {{ [top=10002] 10000 [_the_q{spans[0]}]; 10001 [_{noun}_n_1{spans[1]}]; "
        f"10002 [_{VERBS[verb]}_v_1{spans[2]}]; 10003 [proper_q{spans[3]}]; "
        f'10004 [named{spans[3]}("{name}")]; 10000:RSTR/H -> 10001; 10002:ARG1/NEQ -> 10001; '
        f"10002:ARG2/NEQ -> 10004; 10003:RSTR/H -> 10004; }}\n"
    )


def sdp_of(text, id):
    ends = ["-\t+\t_\t_", "-\t-\tBV\tARG1", "+\t+\t_\t_", "-\t-\t_\tARG2", "-\t-\t_\t_"]
    tags = ["DT", "NN", "VBD", "NNP", "."]
    rows = [
        f"{n + 1}\t{word[0]}\t{VERBS.get(word[0], word[0])}\t{tags[n]}\t{ends[n]}\n"
        for n, word in enumerate(_words(text))
    ]
    return f"#{id}\n{''.join(rows)}\n"


def write_treebank(folder):
    """Write toy.conllu, toy.dmrs, toy.sdp and toy.smi."""
    for suffix, write in ("conllu", conllu_of), ("dmrs", dmrs_of), ("sdp", sdp_of):
        written = [write(text, 20000001 + number) for number, text in enumerate(TEXTS)]
        (folder / f"toy.{suffix}").write_text("".join(written))
    (folder / "toy.smi").write_text(SEMI)
