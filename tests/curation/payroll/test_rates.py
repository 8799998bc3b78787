from datetime import date

import pytest
from django.core.exceptions import ValidationError

from multitext.datasets.models import Column, Text
from multitext.errors import RefusalError
from multitext.organizations.actions.members import change_member
from multitext.organizations.models import Member
from multitext.organizations.permissions import OPERATOR
from multitext.payroll.accounts import Accounts
from multitext.payroll.actions import booking
from multitext.payroll.actions.booking import book
from multitext.payroll.actions.rates import count_words_in, delete_rate
from multitext.payroll.models import Rate
from multitext.workflows.actions.teams import add_to_team
from tests.payroll import PaidCampaign

NEW_YEAR = date(2027, 1, 1)


def add_french(paid, text="Voici la belle phrase."):
    column = Column.objects.create(dataset=paid.dataset, language="fra_Latn", is_visible=True)
    for segment in paid.dataset.segments.all():
        Text.objects.create(segment=segment, column=column, content=text)


def test_the_first_rate_covers_earlier_work_and_a_later_one_starts_now(paid):
    paid.translate(2)
    paid.rate("1.50")
    paid.rate("10")
    paid.translate()
    assert paid.pay("2027-01") == "13.00 USD"


def test_the_first_rate_does_not_reach_a_closed_month(paid):
    paid.translate()
    paid.close("2027-01")
    paid.translate()
    paid.rate("1")
    assert (paid.pay("2027-02"), Accounts().unrated) == ("1.00 USD", 1)


def test_a_member_beats_a_project_which_beats_a_round_whatever_came_last(paid):
    paid.translate()
    paid.submit(by="binta", text="one")
    scopes = [{"member": paid.binta}, {"project": paid.project}, {"round": 1}, {}]
    rates = [paid.rate(n, kind="review", start=NEW_YEAR, **s) for n, s in enumerate(scopes, 1)]
    paid.rate(99, kind="review", start=NEW_YEAR, member=paid.binta, round=2)
    paid.rate(99, kind="review", start=NEW_YEAR, member=paid.awa)
    for amount, rate in enumerate(rates, 1):
        assert paid.pay("2027-01", "binta") == f"{amount}.00 USD"
        delete_rate(OPERATOR, rate)


def test_a_start_date_is_midnight_in_the_organizations_zone_and_divides_booked_work(paid):
    paid.move_to("Asia/Tokyo")
    paid.rate("1")
    for moment in ("2027-01-14 14:59", "2027-01-14 15:00"):
        paid.go_to(moment)
        paid.translate()
    book()
    paid.rate("100", "gnf", start=date(2027, 1, 15))
    assert paid.pay("2027-01") == "100 GNF, 1.00 USD"


@pytest.mark.parametrize(
    ("amount", "currency", "total"),
    [
        ("0.0075", "USD", "0.05"),
        ("0.75", "GNF", "5"),
        ("0.00075", "TND", "0.005"),
        (0, "EUR", "0.00"),
    ],
)
def test_only_the_total_is_rounded_and_to_the_currencys_own_unit(paid, amount, currency, total):
    paid.translate(3)
    paid.rate(amount, currency, per="word")
    assert paid.pay("2027-01") == f"{total} {currency}"


@pytest.mark.parametrize(
    "terms",
    [
        {"amount": "-1"},
        {"amount": "NaN"},
        {"amount": "0.0000001"},
        {"amount": "1e9"},
        {"currency": "XYZ"},
        {"round": 1},
        {"start": date.min},
    ],
)
def test_a_bad_rate_is_refused(paid, terms):
    with pytest.raises(ValidationError):
        paid.rate(**{"amount": 1, **terms})
    assert not Rate.objects.exists()


def test_words_stay_as_counted_when_a_source_is_replaced_or_relabelled(paid):
    paid.rate("1", per="word")
    paid.translate(2)
    paid.close("2027-01")
    Text.objects.update(content="Now three words.")
    Column.objects.update(language="wol_Latn")
    add_french(paid)
    paid.translate()
    paid.rate("2", per="word", start=NEW_YEAR)
    delete_rate(OPERATOR, Rate.objects.earliest("pk"))
    assert paid.pay("2027-01") == "4.00 USD"
    assert paid.pay("2027-02") == "10.00 USD"  # 4 more for January, and 3 words at 2


def test_the_language_can_change_until_a_closed_month_has_paid_for_words(paid):
    add_french(paid)
    paid.rate("1", per="word")
    paid.translate(2)
    book()
    count_words_in(OPERATOR, paid.project, "fra_Latn")
    paid.close("2027-01")
    assert paid.pay("2027-01") == "8.00 USD"
    with pytest.raises(RefusalError, match="closed month"):
        count_words_in(OPERATOR, paid.project, "eng_Latn")


def test_a_segment_without_the_counted_text_is_unrated_until_it_has_one(paid):
    paid.rate("1", per="word")
    [lease] = paid.translate()
    text = Text.objects.get(segment=lease.assignment.segment_id)
    text.delete()
    paid.close("2027-01")
    assert [line.gap for line in paid.payslip("2027-01").lines] == ["No source text to count"]
    text.save()
    count_words_in(OPERATOR, paid.project, "eng_Latn")
    assert (paid.pay("2027-01"), paid.pay("2027-02")) == ("", "2.00 USD")


def test_only_their_own_rate_pays_a_volunteer_and_hiring_them_changes_no_past_work(paid):
    paid.rate("1")
    paid.translate(2)
    Member.objects.filter(pk=paid.awa.pk).update(is_volunteer=True)
    book()
    Member.objects.filter(pk=paid.awa.pk).update(is_volunteer=False)
    paid.translate()
    add_french(paid)
    count_words_in(OPERATOR, paid.project, "fra_Latn")
    assert (paid.pay("2027-01"), Accounts().unrated) == ("1.00 USD", 0)
    assert {line.gap for line in paid.payslip("2027-01").lines} == {"", "Voluntary work"}
    paid.rate("2", member=paid.awa, start=NEW_YEAR)
    assert paid.pay("2027-01") == "6.00 USD"


def test_work_is_paid_by_what_its_author_was_then_however_late_it_is_booked(paid):
    paid.rate("1")
    paid.translate(2)
    change_member(OPERATOR, paid.awa, is_volunteer=True)
    assert paid.pay("2027-01") == "2.00 USD"
    add_to_team(OPERATOR, paid.project, paid.awa)
    paid.translate()
    change_member(OPERATOR, paid.awa, is_volunteer=False)
    assert paid.pay("2027-01") == "2.00 USD"


def test_a_long_backlog_is_booked_whole_before_its_author_becomes_a_volunteer(
    in_scope, monkeypatch
):
    count = booking.PAGES_PER_REQUEST + 1
    paid = PaidCampaign(monkeypatch, segments=count)
    paid.rate("1")
    paid.translate(count)
    monkeypatch.setattr(booking, "PAGE", 1)
    monkeypatch.setattr(booking, "PAUSE", 0)
    change_member(OPERATOR, paid.awa, is_volunteer=True)
    assert paid.pay("2027-01") == f"{count}.00 USD"
