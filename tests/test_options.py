"""The library checks options without pydantic, and the service with it. They must agree."""

from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

import exactsmatch
from exactsmatch.options import Options
from exactsmatch.validation import adapter, complete, explain

VALUES = st.one_of(
    st.sampled_from([None, True, "yes", "auto", "smatch", ["smatch"], ["x"], "3", Path("x")]),
    st.integers(-2, 2**31),
    st.floats(),
    st.text(max_size=50),
)


@given(st.dictionaries(st.sampled_from([*Options.__annotations__, "other"]), VALUES, max_size=2))
def test_both_ways_to_check_options_agree(given_options):
    try:
        wanted = adapter(Options).validate_python(given_options)
    except ValidationError as error:
        wanted = str(explain(error))
    try:
        found = complete(Options, given_options)
    except exactsmatch.InputError as error:
        found = str(error)
    assert found == wanted
