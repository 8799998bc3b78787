import pytest

from tests.payroll import PaidCampaign


@pytest.fixture
def paid(in_scope, monkeypatch):
    return PaidCampaign(monkeypatch)
