"""Small UMR documents for tests, and the real ones."""

import json

from support import SHARED

REAL = SHARED / "more-frameworks"
REAL_PAIRS = [
    "corners",
    "cs-news-annotators",
    "cs-news-converted",
    "cs-speech-annotators",
    "cs-speech-converted",
    "en-prince-14",
    "en-two-versions",
]


def sentence(number, graph, alignment="", relations="", words="a b c d"):
    """A sentence's four blocks. The lines of its `alignment` have semicolons between them."""
    document_level = f"(s{number}s0 / sentence {relations})" if relations else ""
    return (
        f"{'#' * 80}\n# :: snt{number}\nWords: {words}\n\n"
        f"# sentence level graph:\n{graph}\n\n"
        f"# alignment:\n{alignment.replace('; ', chr(10))}\n\n"
        f"# document level annotation:\n{document_level}\n\n\n"
    )


def numbered_story(*words):
    """A document with a sentence for each text, whose one node is its first word."""
    return "".join(
        sentence(number, f"(s{number}x / {text.split()[0]})", f"s{number}x: 1-1", words=text)
        for number, text in enumerate(words, 1)
    )


def real_pair(name):
    """The predicted file, the gold file, and what independent tools found for them."""
    found = json.loads((REAL / "expected.json").read_text(encoding="utf-8"))["umr"][name]
    return REAL / "data" / found["system"], REAL / "data" / found["gold"], found
