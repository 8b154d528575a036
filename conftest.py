import pytest

import holoclust


@pytest.fixture(autouse=True)
def _set_up_the_examples(request, doctest_namespace):
    """The examples in the docstrings assume `import holoclust as hc`, and write their files in a scratch folder."""
    if isinstance(request.node, pytest.DoctestItem):
        doctest_namespace["hc"] = holoclust
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
