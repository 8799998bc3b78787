import pytest

from tests.oversight import Overseen


@pytest.fixture
def one(in_scope):
    return Overseen()


@pytest.fixture
def three(in_scope):
    return Overseen(3)
