"""Small UMR documents for the tests of AnCast++."""


def document(*sentences):
    """Each sentence is its graph and the groups of its document level."""
    return "".join(
        f"# :: snt{number}\nWords: word\n\n# sentence level graph:\n{graph}\n\n# alignment:\n\n"
        f"# document level annotation:\n(s{number}s0 / sentence {groups})\n\n\n"
        for number, (graph, groups) in enumerate(sentences, 1)
    )


# The prediction has one of the three facts of gold's coreference chain, and no other.
TWO_COUNTS = (
    document(
        ("(s1g / go-01 :ARG0 (s1p / person))", ":modal ((AUTHOR :full-affirmative s1g))"),
        ("(s2x / person)", ":coref ((s1p :same-entity s2x))"),
        ("(s3p / person)", ":temporal ((document-creation-time :before s1g))"),
    ),
    document(
        (
            "(s1g / go-02 :ARG0 (s1p / person))",
            ":modal ((root :modal author) (author :full-affirmative s1g))"
            " :temporal ((s1g :after document-creation-time))",
        ),
        ("(s2p / person)", ":coref ((s2p :same-entity s1p))"),
        ("(s3p / person)", ":coref ((s2p :same-entity s3p))"),
    ),
)
