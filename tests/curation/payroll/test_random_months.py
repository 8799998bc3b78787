"""In whatever order things happen, the statements add up to the work, and closed ones stay."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from multitext.errors import RefusalError
from multitext.organizations.permissions import OPERATOR
from multitext.payroll import sheets
from multitext.payroll.accounts import Accounts
from multitext.payroll.actions import booking
from multitext.payroll.actions.decisions import decide_batch, decide_late_work
from multitext.payroll.actions.rates import delete_rate
from multitext.payroll.months import Calendar
from tests.payroll import PaidCampaign

STEPS = 45
ZONES = ["UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Asia/Kathmandu"]


@dataclass
class Done:
    username: str
    at: datetime
    is_paid: bool = True


class Story:
    """Acts at random, and keeps its own notes of the work and the rates."""

    def __init__(self, paid, seed):
        self.paid, self.chance, self.zone = paid, random.Random(seed), "UTC"
        self.done, self.rates, self.choices, self.frozen = [], {}, [], {}
        self.spare = list(range(STEPS + 1, 2 * STEPS))

    def note(self, username, is_paid=True):
        self.done.append(Done(username, self.paid.now, is_paid))
        return self.done[-1]

    def translate(self):
        return self.paid.translate()[0], self.note("awa")

    def review(self):
        self.translate()
        self.paid.submit(by="binta", text="one")
        self.note("binta")

    def come_late(self):
        late, _ = self.paid.come_late()
        self.choices.append((self.note("awa", False), decide_late_work, [[late]]))

    def upload(self):
        event = self.paid.upload(self.spare.pop())
        self.choices.append((self.note("awa", False), decide_batch, [event, [self.paid.awa]]))

    def undo(self):
        lease, done = self.translate()
        self.choices.append((done, decide_batch, [self.paid.undo(lease), [self.paid.awa]]))

    def decide(self):
        for done, action, arguments in self.chance.sample(self.choices, min(2, len(self.choices))):
            done.is_paid = not done.is_paid
            action(OPERATOR, *arguments, is_paid=done.is_paid)

    def set_rate(self):
        pick = self.chance.choice
        username, per = pick(["awa", "binta"]), pick(["word", "segment"])
        day = self.paid.now.date() - timedelta(days=self.chance.randrange(-5, 70))
        price, currency = Decimal(self.chance.randrange(10**5)) / 10**4, pick(["USD", "GNF"])
        kind, member = "translate" if username == "awa" else "review", getattr(self.paid, username)
        member = pick([None, None, member])
        rate = self.paid.rate(price, currency, kind, per, start=day, member=member)
        rank = (bool(member), datetime.combine(day, time(), ZoneInfo(self.zone)), rate.pk)
        self.rates[rate] = (rank, username, currency, price * (2 if per == "word" else 1))

    def delete_rate(self):
        if self.rates:
            rate = self.chance.choice(list(self.rates))
            delete_rate(OPERATOR, rate)
            del self.rates[rate]

    def move(self):
        self.zone = self.chance.choice(ZONES)
        self.paid.move_to(self.zone)

    def close(self):
        calendar = Calendar()
        open_months = [m for m in Accounts().months() if not calendar.is_closed(m)]
        month = min(open_months, default=calendar.current)
        with suppress(RefusalError):
            self.paid.close(f"{month:%Y-%m}")
            self.frozen[month] = sheets.sheet_of("lines", month)

    def play(self):
        acts = [self.review, self.come_late, self.upload, self.undo, self.delete_rate, self.move]
        acts += [self.translate, self.decide, self.set_rate, self.close] * 2 + [booking.book]
        for act in self.chance.choices(acts, k=STEPS):
            self.paid.now += timedelta(hours=self.chance.randrange(150))
            act()
        booking.book()

    def owed(self):
        counts, amounts = Counter(), Counter()
        for done in (each for each in self.done if each.is_paid):
            rates = [r for r in self.rates.values() if r[1] == done.username and r[0][1] <= done.at]
            *_, currency, price = max(rates, default=("", 0))
            counts[done.username, currency] += 1
            amounts[done.username, currency] += price
        return counts, amounts


@pytest.mark.parametrize("seed", range(3))
def test_the_statements_of_all_months_add_up_to_the_work(in_scope, monkeypatch, seed):
    monkeypatch.setattr(booking, "PAGE", 3)
    story = Story(PaidCampaign(monkeypatch, 2 * STEPS, lease_seconds=360 * 86_400), seed)
    story.play()
    accounts, counts, amounts = Accounts(), Counter(), Counter()
    for payslip in (each for month in accounts.months() for each in accounts.payslips(month)):
        for line in payslip.lines:
            counts[str(payslip.member), line.currency] += line.segments
            amounts[str(payslip.member), line.currency] += line.amount or 0
        for currency, total in payslip.totals.items():
            exact = sum(line.amount for line in payslip.lines if line.currency == currency)
            assert abs(total - exact) <= Decimal("0.5" if currency == "GNF" else "0.005")
    assert (counts, amounts) == story.owed()
    assert story.frozen
    assert {month: sheets.sheet_of("lines", month) for month in story.frozen} == story.frozen
