import pytest

from multitext.memory import indexes


@pytest.fixture(autouse=True)
def _no_indexes_yet(monkeypatch):
    monkeypatch.setattr(indexes, "_indexes", {})
