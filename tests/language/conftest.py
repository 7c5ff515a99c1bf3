import pytest

from tests.language.made_up import made_up


@pytest.fixture(scope="session")
def marked(tmp_path_factory):
    path = tmp_path_factory.mktemp("language") / "marked.po"
    made_up().save(str(path))
    return path
