from datetime import date, timedelta
from decimal import Decimal

from django.utils import timezone

from multitext.organizations.audit import record
from multitext.payroll.actions.booking import book
from multitext.payroll.models import Bonus, Closing, Decision, Line, Rate, Statement
from multitext.workflows.models import Assignment, Receipt, Revision, Suggestion
from tests.calls import COORDINATOR, TRANSLATOR

RATE = {"kind": "review", "per": "word", "amount": "0.015", "currency": "USD", "round": 1}
BONUS = {"member": "nko-translator", "amount": "-5", "currency": "USD", "reason": "Advance"}

CALLS = [
    (COORDINATOR, "GET", "pay/rates/", None),
    (COORDINATOR, "POST", "pay/rates/", {**RATE, "project": "nko-seed", "start": "2026-01-15"}),
    (COORDINATOR, "DELETE", "pay/rates/{rate}/", None),
    (COORDINATOR, "GET", "pay/languages/{project}/", None),
    (COORDINATOR, "PUT", "pay/languages/{project}/", {"language": "eng_Latn"}),
    (COORDINATOR, "POST", "pay/bonuses/", {**BONUS, "month": "2026-01"}),
    (COORDINATOR, "DELETE", "pay/bonuses/{bonus}/", None),
    (COORDINATOR, "GET", "pay/late/", None),
    (COORDINATOR, "PUT", "pay/late/{late_work}/", {"is_paid": True}),
    (COORDINATOR, "GET", "pay/batches/", None),
    (COORDINATOR, "GET", "pay/batches/{pay_batch}/", None),
    (COORDINATOR, "PUT", "pay/batches/{pay_batch}/", {"members": ["nko-owner"], "is_paid": False}),
    (COORDINATOR, "GET", "pay/months/", None),
    (COORDINATOR, "GET", "pay/months/{month}/", None),
    (COORDINATOR, "POST", "pay/months/{month}/close/", None),
    (COORDINATOR, "PATCH", "pay/statements/{statement}/", {"is_paid": True}),
    (COORDINATOR, "GET", "pay/export/", {"sheet": "lines", "format": "csv", "month": "2025-12"}),
    (TRANSLATOR, "GET", "earnings/", None),
]
SHARED_ARGUMENTS = ["month"]


def fill(tenant):
    """December 2025 is closed. The owner has imported and late work, on a round that is over."""
    owner, project, closed = tenant.owner, tenant.campaign.project, date(2025, 12, 1)
    now, money = timezone.now(), {"amount": Decimal(2), "currency": "USD"}
    first = Revision.objects.order_by("pk").first()
    place = {"project": project, "segment_id": first.segment_id, "round": 0}
    upload = record(owner, "test.upload", "Uploaded %(slug)s", slug=tenant.slug)
    over = Assignment.objects.create(**place, position=1, closed_at=now)
    kept = {"assignment": over, "author": owner, "text": first.text, "created_at": now}
    Revision.objects.create(**place, **kept, origin="import", event=upload, history=first.history)
    Receipt.objects.create(
        member=owner, action_id="late", type="submit", status="kept", created_at=now
    )
    book()
    Closing.objects.create(month=closed, ends_at=now - timedelta(days=1), closed_at=now)
    statement = Statement.objects.create(month=closed, member=owner, totals={})
    Line.objects.create(
        statement=statement, month=closed, project=project, round=0, segments=0, words=0
    )
    Decision.objects.create(event=upload, member=owner, is_paid=False, is_booked=True)
    bonus = Bonus.objects.create(month=date(2026, 1, 1), member=owner, reason=tenant.slug, **money)
    return {
        "month": "2026-01",
        "rate": Rate.objects.create(kind="translate", per="segment", **money).pk,
        "bonus": bonus.pk,
        "statement": statement.pk,
        "late_work": Suggestion.objects.create(**kept).pk,
        "pay_batch": upload.pk,
    }
