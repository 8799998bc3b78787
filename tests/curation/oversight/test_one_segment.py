"""Edit, reopen, reassign and close a segment, and decide on its kept suggestions."""

import pytest

from multitext.datasets.actions import import_dataset
from multitext.errors import NotFoundError, RefusalError
from multitext.organizations.models import Event
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.queries import member_named
from multitext.oversight.actions.segments import close_segment, edit_segment, reopen_segment
from multitext.oversight.actions.suggestions import accept_suggestion, dismiss_suggestion
from multitext.oversight.queries.choices import reopenings
from multitext.oversight.queries.story import story_of
from multitext.workflows.actions.projects import change_project, create_project, delete_project
from multitext.workflows.actions.releases import release_forbidden
from multitext.workflows.history import decode
from multitext.workflows.models import COUNTS_AS_WORK, Revision, Suggestion
from tests.campaign import TARGET, table
from tests.oversight import Overseen


def logged():
    events = Event.objects.filter(action__startswith="segment.").order_by("pk")
    return [str(each) for each in events]


def test_an_edit_adds_a_revision_and_a_log_entry_but_no_work(one):
    one.rounds_done("one", "one", "one")
    one.change(edit_segment, " One.\n")
    assert one.exported() == ["One.", "one", "one", "one", "one"]
    assert (Revision.objects.count(), Revision.objects.filter(COUNTS_AS_WORK).count()) == (4, 3)
    assert logged() == ["Edited segment 1 of seed"]


def test_the_first_text_of_a_segment_is_its_translation(one):
    one.change(edit_segment, "One.")
    assert (one.exported()[:2], one.rounds("binta")) == (["", "One."], [1])


def test_a_refused_change_leaves_no_trace(one):
    one.rounds_done("one")
    seen = one.standing().revision_id
    one.work("binta", "uno")
    for text, options in [("One.", {"seen": seen}), ("\u200b", {}), ("uno", {})]:
        with pytest.raises(RefusalError):
            one.change(edit_segment, text, **options)
    with pytest.raises(NotFoundError):
        edit_segment(member_named("djeneba"), one.project, one.segment(), "One.")
    change_project(OPERATOR, one.project, state="archived")
    with pytest.raises(RefusalError, match="archived"):
        one.change(edit_segment, "One.")
    assert (logged(), Revision.objects.count()) == ([], 2)


def test_earlier_authors_may_take_a_reopened_segment_again(one):
    one.rounds_done("one", "one", "one")
    one.change(reopen_segment)
    assert (one.standing().round, one.exported()[0]) == (2, "")
    with pytest.raises(RefusalError, match="not reached"):
        one.change(reopen_segment, 3)
    one.change(reopen_segment, 0)
    [lease] = one.leases("awa")
    assert (lease.assignment.round, lease.assignment.text) == (0, "one")


def test_a_correction_keeps_its_existing_text_and_a_spot_check_asked_for(one):
    delete_project(OPERATOR, one.project)
    dataset = import_dataset(OPERATOR, "old", table(eng_Latn=["One."], nqo_Nkoo=["old"]))
    one.dataset, settings = dataset, {"spot_check_percent": 0, "grace_seconds": 0}
    one.project = create_project(OPERATOR, "fix", dataset, TARGET, "correction", **settings)
    one.work("binta", "new")
    assert list(reopenings(one.project, decode(one.standing().latest.history))) == [2, 1]
    one.change(reopen_segment, 2)
    one.change(edit_segment, "newer")
    assert one.rounds("djeneba") == [2]


def test_a_reassigned_round_stays_with_its_new_holder_and_late_text_is_kept(one):
    one.rounds_done("one")
    one.join("fanta", level=1)
    [stale] = one.leases("binta")
    one.give_to("fanta")
    release_forbidden()
    assert (str(one.standing().holder), one.rounds("fanta")) == ("fanta", [1])
    assert one.send("binta", "submit", stale, "late").status == "kept"
    kinds = [entry.kind for entry in story_of(one.project, one.segment())]
    assert kinds == ["revision", "lease", "revision", "suggestion"]


@pytest.mark.parametrize("username", ["awa", "djeneba", "boss"])
def test_a_round_goes_to_no_author_nobody_needed_later_and_no_stranger(username, one):
    one.rounds_done("one")
    with pytest.raises(RefusalError, match="may not take"):
        one.give_to(username)


def test_a_closed_segment_is_finished_and_reopens_where_it_stopped(one):
    one.rounds_done("one")
    one.change(close_segment)
    assert (one.exported()[0], one.rounds("binta")) == ("one", [])
    one.change(reopen_segment)
    assert one.rounds("binta") == [1]


def test_a_suggestion_is_settled_once_and_its_author_does_not_review_it(one):
    one.join("fanta", level=1)
    [stale] = one.leases("fanta")
    one.give_to("awa")
    one.work("awa", "one")
    for text in ("late", "later"):
        one.send("fanta", "submit", stale, text)
    first, second = Suggestion.objects.order_by("pk")
    dismiss_suggestion(one.boss, first)
    accept_suggestion(one.boss, second)
    latest = one.standing().latest
    assert (latest.text, str(latest.author), one.rounds("fanta")) == ("later", "fanta", [])
    with pytest.raises(RefusalError, match="already"):
        accept_suggestion(one.boss, first)


def test_an_earlier_approver_does_not_approve_their_own_accepted_suggestion(in_scope):
    peers = Overseen(workflow="peer")
    peers.work("awa", "one")
    approval = peers.work("binta", "one")
    peers.work("cheick", "two")
    assert peers.send("binta", "amend", approval, "three").status == "kept"
    accept_suggestion(peers.boss, Suggestion.objects.get())
    assert (peers.standing().text, peers.rounds("binta")) == ("three", [])
