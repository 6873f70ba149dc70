"""Splits a plain sentence into tokens, as the English Resource Grammar's treebanks do."""

import re
import unicodedata

_STRAIGHT_QUOTES = str.maketrans("‘’`“”", "'''\"\"")
_OTHER_SPELLINGS = {"''": '"', "--": "–", "---": "–", "—": "–", "...": "…", ". . .": "…"}
_ABBREVIATIONS = (
    "Mr|Mrs|Ms|Messrs|Dr|Prof|Rev|Sen|Sens|Rep|Reps|Gov|Gen|Col|Maj|Capt|Lt|Sgt|Adm|Jr|Sr|St|Mt"
    "|Corp|Inc|Co|Cos|Ltd|Bros|Nos?|vs?|etc|Jan|Feb|Aug|Sept|Oct|Nov|Dec"
    "|Ala|Ariz|Ark|Calif|Colo|Conn|Del|Fla|Ga|Ill|Ind|Kan|Ky|La|Mass|Md|Mich|Minn|Miss|Mo|Neb|Nev"
    "|Okla|Ore|Pa|Tenn|Va|Vt|Wash|Wis"
)
_CLITIC = r"(?i:n't|'(?:s|re|ve|d|ll|m))\b"
# A full stop that ends the sentence is a token of its own, even after an abbreviation.
_INNER_STOP = r"\.(?![\"')\]]*\s*$)"
_TOKEN = re.compile(
    rf"""
    (?<=[\w.]){_CLITIC}
    | (?:[^\W\d]\.)+[^\W\d]\b(?:{_INNER_STOP})?  # U.S., p.m.
    | (?:{_ABBREVIATIONS}|[A-Z]){_INNER_STOP}
    | [A-Z]{{1,2}}\$ | [A-Z]+&[A-Z]+\b  # US$, AT&T
    | \d+(?:[.,:]\d+)+
    | (?:(?!{_CLITIC})(?:[\w\u0300-\u036f]|(?<=\w)'(?=\w)))+  # with accents that stand apart
    | --+ | \.(?:\ ?\.){{2}} | '' | \S
    """,
    re.VERBOSE,
)


def straight_quotes(text: str) -> str:
    """The text with its curly quotes and apostrophes made straight, at the same length."""
    return text.translate(_STRAIGHT_QUOTES)


def usual_spelling(token: str) -> str:
    """One spelling for the ways to type an accent, a quote, a dash or an ellipsis."""
    token = straight_quotes(unicodedata.normalize("NFC", token))
    return _OTHER_SPELLINGS.get(token, token)


def token_spans(sentence: str) -> list[tuple[int, int]]:
    """Where each token starts and ends."""
    return [token.span() for token in _TOKEN.finditer(straight_quotes(sentence))]
