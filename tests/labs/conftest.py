import os

import pytest
from jupyter_browser import find_chromium, jupyter


@pytest.fixture(scope="module")
def server():
    if not find_chromium():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("The browser tests were skipped: install Chromium, or set CHROMIUM to a browser's path.")
    with jupyter() as running:
        yield running
