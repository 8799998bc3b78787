import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def corpora():
    if not (folder := os.environ.get("MULTITEXT_CORPORA")):
        pytest.skip("Set MULTITEXT_CORPORA to the real corpora's folder: see docs/development.md.")
    return Path(folder).resolve()
