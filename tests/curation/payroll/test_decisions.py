import pytest

from multitext.errors import RefusalError
from multitext.organizations.permissions import OPERATOR
from multitext.oversight.actions.proposals import apply_scan
from multitext.oversight.actions.scans import start_scan
from multitext.oversight.actions.suggestions import accept_suggestion
from multitext.payroll import queries
from multitext.payroll.actions.decisions import decide_batch, decide_late_work
from multitext.workflows.actions.rewrites import Change
from multitext.workflows.history import Step
from multitext.workflows.models import Revision, Suggestion
from tests.campaign import action


def shares(event):
    return {str(each.member): (each.segments, each.is_paid) for each in queries.shares_in(event)}


def test_resends_amendments_fixes_and_imports_add_no_pay(paid):
    paid.rate("1")
    lease = paid.leases("awa")[0]
    sent = action("submit", lease, "one")
    paid.sync("awa", sent)
    paid.sync("awa", sent, action("submit", lease, "one"), action("amend", lease, "two"))
    fix = Change(Revision.Origin.EDIT, "fixed", (Step(paid.awa.pk, True),), paid.awa.pk)
    paid.change(lease.assignment.segment_id, fix)
    paid.upload()
    paid.close("2027-01")
    assert (paid.pay("2027-01"), list(queries.late_work())) == ("1.00 USD", [])
    with pytest.raises(RefusalError):
        decide_late_work(OPERATOR, Suggestion.objects.all(), is_paid=True)


def test_late_work_is_paid_once_and_only_by_decision(paid):
    paid.rate("1", per="word")
    late, lease = paid.come_late()
    paid.send("awa", "submit", lease, "again")
    assert (paid.pay("2027-01"), list(queries.undecided_late_work())) == ("", [late])
    for _ in range(2):
        decide_late_work(OPERATOR, [late], is_paid=True)
    paid.close("2027-01")
    decide_late_work(OPERATOR, [late], is_paid=False)
    assert (paid.pay("2027-01"), paid.pay("2027-02")) == ("2.00 USD", "-2.00 USD")
    assert not queries.undecided_late_work()


@pytest.mark.parametrize("is_paid", [True, False])
def test_a_round_that_was_kept_and_later_accepted_is_paid_once(paid, is_paid):
    paid.rate("1")
    held = paid.leases("awa")[0].assignment
    late = Suggestion.objects.create(assignment=held, author=paid.awa, created_at=paid.now)
    decide_late_work(OPERATOR, [late], is_paid=is_paid)
    paid.translate()
    paid.close("2027-01")
    assert paid.pay("2027-01") == "1.00 USD"


def test_an_uploads_history_is_paid_if_the_coordinator_chooses(paid):
    paid.rate("1")
    upload = paid.upload()
    assert (list(queries.batches()), shares(upload)) == ([upload], {"awa": (1, False)})
    for is_paid, total in (True, "1.00 USD"), (True, "1.00 USD"), (False, ""):
        decide_batch(OPERATOR, upload, [paid.awa], is_paid=is_paid)
        assert paid.pay("2027-01") == total


def test_undone_work_stays_paid_unless_withheld_member_by_member(paid):
    paid.rate("1")
    paid.rate("1", kind="review")
    undone, _ = paid.translate(2)
    paid.submit(by="binta", text="one")
    undo = paid.undo(undone)
    paid.translate()  # the undone segment, done anew
    paid.close("2027-01")
    assert shares(undo) == {"awa": (1, True), "binta": (1, True)}
    decide_batch(OPERATOR, undo, [paid.awa], is_paid=False)
    assert (paid.pay("2027-01"), paid.pay("2027-02")) == ("3.00 USD", "-1.00 USD")
    assert paid.pay("2027-02", "binta") == ""
    assert shares(paid.undo(undone)) == {"awa": (1, True)}


def test_late_work_that_became_the_text_is_not_offered_as_an_upload_too(paid):
    held = paid.leases("awa")[0].assignment
    late = Suggestion.objects.create(
        assignment=held, author=paid.awa, text="a", created_at=paid.now
    )
    accept_suggestion(OPERATOR, late)
    assert (list(queries.late_work()), list(queries.batches())) == ([late], [])


def test_undoing_a_members_work_asks_for_a_decision(paid):
    paid.translate(2)
    scan = start_scan(OPERATOR, paid.project, "undo", member="awa")
    apply_scan(OPERATOR, scan)
    [undo] = queries.undecided_undos()
    assert shares(undo) == {"awa": (2, True)}
    decide_batch(OPERATOR, undo, [paid.awa], is_paid=True)
    assert not queries.undecided_undos()
