"""What an undo takes back, and what it leaves alone."""

from random import Random

import pytest
from django.utils import timezone

from multitext.errors import RefusalError
from multitext.organizations.audit import record
from multitext.organizations.models import Event
from multitext.oversight.actions.segments import close_segment, edit_segment, reopen_segment
from multitext.workflows.actions.rewrites import Change, rewrite
from multitext.workflows.history import NOBODY, Step
from multitext.workflows.models import COUNTS_AS_WORK, Revision
from tests.oversight import TEAM, Overseen


def test_the_approvals_of_an_undone_text_go_with_it_and_all_work_stays_on_record(one):
    one.rounds_done("one", "spam", "spam", "spam")
    one.do("undo", member="binta")
    assert (one.exported(), one.standing().round) == (["", "one", "", "", ""], 1)
    assert Revision.objects.filter(COUNTS_AS_WORK).count() == 4


def test_a_text_that_others_have_changed_since_is_undone_only_on_request(one):
    one.rounds_done("spam", "mended")
    assert one.proposed("undo", member="awa") == [("", "built_on")]
    one.do("undo", member="awa", even_if_changed=True)
    assert (one.standing().text, one.standing().round) == ("", 0)


def test_a_bulk_fix_does_not_shield_a_bad_text(one):
    one.rounds_done("spam,")
    one.do("replace", find=",", replacement=".")
    assert one.proposed("undo", member="awa") == [("", "pending")]


def test_undoing_an_approval_opens_its_round_and_keeps_later_text(one):
    one.rounds_done("one", "one", "One.")
    one.do("undo", member="binta", even_if_changed=True)
    assert (one.standing().text, one.standing().round) == ("One.", 1)


def test_a_second_undo_spares_the_work_that_replaced_the_first(one):
    one.rounds_done("one", "spam")
    one.do("undo", member="binta")
    one.join("fanta", level=1)
    one.work("fanta", "one")
    assert one.proposed("undo", member="binta", even_if_changed=True) == []


def test_undoing_a_bulk_edit_keeps_later_rounds_and_later_edits(three):
    for position in (1, 2, 3):
        three.work("awa", "a cat", position)
    event = three.do("replace", find="cat", replacement="dog")
    three.work("binta", "a dog")
    three.work("binta", "the dog", position=2)
    three.do("undo", event=event)
    standings = [(three.standing(n).text, three.standing(n).round) for n in (1, 2, 3)]
    assert standings == [("a cat", 2), ("the dog", 2), ("a cat", 1)]


def test_undoing_an_upload_brings_back_the_versions_that_it_replaced(one):
    one.rounds_done("one", "uno")
    before, upload = one.exported(), record(one.boss, "work.upload", "Uploaded")
    step = Step(NOBODY, wrote=True)
    changes = [Change(Revision.Origin.IMPORT, f"v{n}", (step,) * n) for n in (1, 2, 3, 4)]
    rewrite(one.project, [one.segment().pk], lambda pk, past: changes, upload)
    one.do("undo", event=upload.pk)
    assert (one.exported(), one.rounds("binta"), one.rounds("cheick")) == (before, [], [2])


def test_an_undo_can_start_from_a_day(three, clock):
    three.work("awa", "good")
    clock.advance(days=2)
    three.work("awa", "spam", position=2)
    three.do("undo", member="awa", since=timezone.now().date())
    assert [three.standing(n).text for n in (1, 2)] == ["good", ""]


def test_a_segment_that_moved_after_the_preview_is_not_undone(one):
    one.rounds_done("one")
    scan = one.scan("undo", member="awa")
    one.work("binta", "one")
    assert one.apply(scan) == {"outdated": 1}


@pytest.mark.parametrize("seed", range(4))
def test_any_change_undone_at_once_leaves_the_segment_as_it_was(seed, one):
    random = Random(seed)
    one.rounds_done(*random.choices(["a", "a b"], k=random.randint(1, 3)))
    changes = [
        lambda: one.change(edit_segment, f"a {random.random()}"),
        lambda: one.change(reopen_segment, random.randrange(2)),
        lambda: one.change(close_segment),
        lambda: one.do("replace", find="a", replacement="aa"),
        lambda: one.do("undo", member=random.choice(TEAM[:2]), even_if_changed=True),
    ]

    def state():
        latest = one.standing().latest
        return one.exported(), latest.text, latest.history, one.standing().round

    for change in random.choices(changes, k=5):
        before = state()
        try:
            change()
        except RefusalError:
            continue
        if (after := state()) != before:
            undo = one.do("undo", event=Event.objects.latest("pk").pk)
            assert state() == before
            one.do("undo", event=undo)
            assert state() == after


def test_whoever_wrote_the_text_that_an_undo_keeps_does_not_review_it(one):
    one.join("fanta", level=2)  # or the writer would be kept for the second review
    one.rounds_done("one", "one", "One.")
    one.do("undo", member="binta", even_if_changed=True)
    assert one.standing().text == "One."
    assert one.rounds("cheick") == []


def test_an_undone_pair_is_closed_so_that_nobody_translates_its_source(in_scope):
    peers = Overseen(workflow="peer")
    peers.work("awa", "one")
    pair = {"project": "seed", "language": "eng_Latn", "source": "Spam."}
    peers.send("awa", "contribute", text="spam", **pair)
    peers.project.dataset.refresh_from_db()
    undo = peers.do("undo", member="awa")
    assert (peers.positions("binta"), peers.exported(2)[0]) == ([1], "")
    assert peers.proposed("undo", member="awa") == []
    peers.do("undo", event=undo)
    assert (peers.standing(2).text, peers.standing(2).round) == ("spam", 1)
