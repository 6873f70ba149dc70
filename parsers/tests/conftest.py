import pytest
from hypothesis import settings

from toy_grammar import write_treebank

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    """A folder with the toy treebank."""
    folder = tmp_path_factory.mktemp("toy")
    write_treebank(folder)
    return folder
