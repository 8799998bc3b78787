import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from multitext.payroll.models import Bonus, Rate, Statement
from tests.payroll import PaidCampaign

PAY, JANUARY = "/orgs/nko/pay/", "/orgs/nko/pay/months/2027-01/"
RATE = {"kind": "translate", "per": "word", "amount": "750", "currency": "gnf"}


def signed_in(member):
    client = Client()
    client.force_login(member.user)
    return client


@pytest.fixture
def paid(cast, in_scope, monkeypatch):
    return PaidCampaign(monkeypatch)


@pytest.fixture
def coordinator(paid, cast):
    return signed_in(cast.coordinator)


def test_a_coordinator_goes_from_a_rate_to_a_paid_month(paid, coordinator):
    def post(path, **values):
        return coordinator.post(path, values, follow=True).text

    undo, (late, _) = paid.undo(paid.translate(2)[0]), paid.come_late()
    assert "Without a rate: 2" in coordinator.get(PAY).text
    assert "750 GNF" in post(PAY + "rates/", **RATE)
    assert "Counts for pay" in post(PAY + "late/", chosen=late.pk, is_paid="yes")
    assert "No pay" in post(f"{PAY}batches/{undo.pk}/", chosen=paid.awa.pk, is_paid="no")
    deduction = {"sign": -1, "amount": 500, "currency": "GNF", "reason": "<b>Advance"}
    assert "&lt;b&gt;Advance" in post(JANUARY + "members/awa/", **deduction)
    assert "has not ended" in coordinator.get(JANUARY + "close/").text
    assert "2,500 GNF" in post(JANUARY + "close/")
    assert "is closed" in post(f"{PAY}bonuses/{Bonus.objects.get().pk}/delete/")
    assert "Tick at least" in post(JANUARY + "paid/", is_paid="yes")
    post(JANUARY + "paid/", chosen=Statement.objects.get().pk, is_paid="yes")
    post(f"{PAY}rates/{Rate.objects.get().pk}/delete/")
    export = coordinator.get(PAY + "export/", {"sheet": "totals", "format": "csv"}).getvalue()
    assert export.decode().splitlines()[1:] == [
        "2027-01,awa,,2500,GNF,2,0,0,paid",
        "2027-02,awa,,-3000,GNF,0,0,2,open",
    ]


def test_a_member_sees_their_own_earnings_and_nobody_elses(paid, api_as):
    paid.rate("1.11")
    paid.rate("7.77", kind="review", member=paid.binta)
    paid.translate()
    paid.submit(by="binta", text="one")
    paid.close("2027-01")
    awa = signed_in(paid.awa)
    for path in (
        "/orgs/nko/earnings/",
        "/orgs/nko/earnings/2027-01/",
        "/api/v1/orgs/nko/earnings/",
    ):
        text = awa.get(path).text
        assert ("1.11" in text, "7.77" in text, "binta" in text) == (True, False, False), path
    for page in ("", "rates/", "late/", "batches/", "export/", "months/2027-01/members/binta/"):
        assert awa.get(PAY + page).status_code == 404


def test_pages_take_no_more_queries_for_more_work(paid, coordinator):
    pages = [PAY, PAY + "rates/", PAY + "late/", PAY + "batches/", "/orgs/nko/earnings/"]
    pages += [JANUARY, JANUARY + "close/", JANUARY + "members/awa/"]

    def queries_after_more_work(position):
        paid.rate("1", member=paid.awa, project=paid.project)
        paid.translate()
        paid.submit(by="binta", text="one")
        paid.come_late()
        paid.upload(position)
        with CaptureQueriesContext(connection) as captured:
            assert {coordinator.get(page).status_code for page in pages} == {200}
        return len(captured)

    few = queries_after_more_work(8)
    paid.close("2027-01")
    assert queries_after_more_work(7) == few
