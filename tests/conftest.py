import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def corpora():
    "The folder of corpora. A test that asks for it is skipped where there is none."
    folder = os.environ.get("ARGMINE_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("needs the corpora: set ARGMINE_DATA (see `argmine data`)")
    return Path(folder)
