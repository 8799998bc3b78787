from contextlib import closing as closed_after
from datetime import date
from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError
from django.db import connection

from multitext.errors import RefusalError
from multitext.organizations.permissions import OPERATOR
from multitext.payroll import accounts
from multitext.payroll.actions import booking, closing
from multitext.payroll.actions.bonuses import add_bonus, delete_bonus
from multitext.payroll.models import Closing, Ledger, Statement, Tally
from multitext.payroll.sheets import sheet_of


def test_a_backdated_rate_leaves_the_closed_month_and_adjusts_the_next(paid):
    paid.rate("1")
    paid.translate(3)
    paid.go_to("2027-02-02")
    paid.close("2027-01")
    paid.rate("1.25", start=date(2027, 1, 1))
    february = paid.payslip("2027-02")
    assert (paid.pay("2027-01"), paid.pay("2027-02")) == ("3.00 USD", "0.75 USD")
    assert [str(line.amount) for line in february.adjustments] == ["-3.00", "3.75"]
    assert february.translations == 0


def test_work_without_a_rate_is_no_zero_and_outlives_closing(paid):
    paid.translate(2)
    paid.close("2027-01")
    paid.go_to("2027-03-02")
    paid.close("2027-02")
    assert (paid.payslip("2027-01").unrated, paid.payslip("2027-01").totals) == (2, {})
    paid.rate("5", start=date(2027, 1, 1))
    assert (paid.pay("2027-03"), accounts.Accounts().unrated) == ("10.00 USD", 0)


def test_after_the_current_month_is_closed_work_goes_to_the_next(paid):
    paid.rate("1")
    paid.translate()
    paid.close("2027-01")
    for _ in range(2):
        paid.translate()
        booking.book()
    assert (paid.pay("2027-01"), paid.pay("2027-02")) == ("1.00 USD", "2.00 USD")
    assert (paid.payslip("2027-02").adjustments, Tally.objects.count()) == ([], 2)


def test_open_months_follow_a_new_time_zone_and_closed_ones_do_not(paid):
    paid.rate("1")
    for moment in ("2027-01-31 20:00", "2027-02-20", "2027-02-28 20:00"):
        paid.go_to(moment)
        paid.translate()
    paid.close("2027-01")
    paid.move_to("Asia/Tokyo")
    assert accounts.Accounts().is_counting
    booking.book()
    assert [paid.pay(f"2027-0{n}") for n in (1, 2, 3)] == ["1.00 USD"] * 3


def test_a_sync_that_commits_after_the_closing_is_paid_once_in_the_next_month(paid):
    paid.rate("1")
    paid.go_to("2027-02-01")
    paid.close("2027-01")
    paid.go_to("2027-01-31 23:59:59")
    paid.translate()
    assert (paid.pay("2027-01"), paid.pay("2027-02")) == ("", "1.00 USD")


def test_closing_finds_work_that_was_committed_behind_the_ledgers_mark(paid):
    paid.rate("1")
    paid.translate()
    Ledger.objects.update(booked_up_to=10**9)
    paid.close("2027-01")
    assert paid.pay("2027-01") == "1.00 USD"


def test_no_month_closes_before_all_its_work_is_counted(paid, monkeypatch):
    paid.rate("1")
    paid.translate(6)
    monkeypatch.setattr(booking, "PAGE", 1)
    monkeypatch.setattr(closing, "PAGES_PER_REQUEST", 2)
    monkeypatch.setattr(accounts, "MAX_UNBOOKED", 2)
    with pytest.raises(RefusalError, match="still being counted"):
        paid.close("2027-01")
    assert not Statement.objects.exists()
    paid.close("2027-01")
    assert paid.pay("2027-01") == "6.00 USD"


def test_months_close_once_in_order_and_not_ahead_of_time(paid):
    paid.translate()
    paid.go_to("2027-02-02")
    for month, cause in {"2027-02": "Close 2027-01 first", "2027-03": "not begun"}.items():
        with pytest.raises(RefusalError, match=cause):
            paid.close(month)
    paid.close("2027-01")
    with pytest.raises(RefusalError, match="is closed"):
        paid.close("2027-01")
    assert Closing.objects.count() == 1


def test_bonuses_and_deductions_need_a_reason_and_an_open_month(paid):
    bonus = add_bonus(OPERATOR, paid.awa, Decimal(20), "USD", "Training")
    add_bonus(OPERATOR, paid.awa, Decimal("-2.50"), "USD", "Advance")
    for amount, currency, reason in ("1", "USD", " "), ("0.5", "GNF", "Half"), ("0", "USD", "None"):
        with pytest.raises(ValidationError):
            add_bonus(OPERATOR, paid.awa, Decimal(amount), currency, reason)
    paid.close("2027-01")
    with pytest.raises(RefusalError, match="is closed"):
        delete_bonus(OPERATOR, bonus)
    assert add_bonus(OPERATOR, paid.awa, Decimal(1), "USD", "More").month == date(2027, 2, 1)
    assert paid.pay("2027-01") == "17.50 USD"


def test_a_sheet_is_of_one_moment_while_beat_books(transactional_db, paid, monkeypatch):
    paid.rate("1")
    paid.translate()
    sources, other = accounts.Sources, connection.copy()

    def sources_beside_a_booking():
        with closed_after(other), other.cursor() as cursor:
            cursor.execute("UPDATE payroll_ledger SET version = version + 1")
        return sources()

    monkeypatch.setattr(accounts, "Sources", sources_beside_a_booking)
    assert [row.amount for row in sheet_of("totals")[1]] == [1]
