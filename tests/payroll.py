"""A campaign whose work is paid, in January 2027."""

from datetime import UTC, datetime, timedelta
from decimal import Decimal

from django.utils import timezone

from multitext.organizations.audit import record
from multitext.organizations.models import Organization
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.queries import member_named
from multitext.payroll.accounts import Accounts
from multitext.payroll.actions.closing import close_month
from multitext.payroll.actions.rates import set_rate
from multitext.payroll.months import parse_month
from multitext.workflows.actions.rewrites import Change, rewrite
from multitext.workflows.history import Step
from multitext.workflows.models import Revision, Suggestion
from tests.campaign import Campaign


class PaidCampaign(Campaign):
    """Each source has two words. `awa` translates and `binta` reviews. Time moves when told to."""

    def __init__(self, monkeypatch, segments=8, **settings):
        self.go_to("2027-01-10")
        monkeypatch.setattr(timezone, "now", self._tick)
        super().__init__(segments, **settings)
        self.awa = self.join("awa")
        self.binta = self.join("binta", level=1, translates=False)

    def _tick(self):
        self.now += timedelta(microseconds=1)
        return self.now

    def go_to(self, moment):
        self.now = datetime.fromisoformat(moment).replace(tzinfo=UTC)

    def move_to(self, zone):
        Organization.objects.filter(pk=self.project.organization_id).update(time_zone=zone)

    def translate(self, count=1):
        return [self.submit(by="awa", text="one") for _ in range(count)]

    def rate(self, amount, currency="USD", kind="translate", per="segment", **scope):
        return set_rate(OPERATOR, kind, per, Decimal(amount), currency, **scope)

    def close(self, month):
        close_month(OPERATOR, parse_month(month))

    def payslip(self, month, username="awa"):
        accounts = Accounts()
        assert not accounts.is_counting
        return accounts.payslip(parse_month(month), member_named(username))

    def pay(self, month, username="awa"):
        totals = self.payslip(month, username).totals
        return ", ".join(f"{amount} {currency}" for currency, amount in totals.items())

    def come_late(self, username="awa"):
        """Send a text for a round that a coordinator has closed. Return it, and its lease."""
        lease = self.leases(username)[0]
        self.change(lease.assignment.segment_id, Change(Revision.Origin.CLOSE, "", (), closes=True))
        assert self.send(username, "submit", lease, "late").status == "kept"
        return Suggestion.objects.latest("pk"), lease

    def change(self, segment_id, change):
        event = record(OPERATOR, "test.change", "Changed a segment")
        rewrite(self.project, [segment_id], lambda *_: [change], event)
        return event

    def upload(self, position=8):
        segment, author = self.dataset.segments.get(position=position), self.awa.pk
        imported = Change(Revision.Origin.IMPORT, "old", (Step(author, True),), author)
        return self.change(segment.pk, imported)

    def undo(self, lease):
        return self.change(lease.assignment.segment_id, Change(Revision.Origin.UNDO, "", ()))
