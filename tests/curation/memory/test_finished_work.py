"""Work enters the memory when it is finished, and leaves when it no longer is."""

from random import Random

import pytest
from django.db import DatabaseError

from multitext.datasets.actions import add_languages
from multitext.memory import shelves
from multitext.memory.feed import Feed
from multitext.memory.pairs import Origin, pairs_of
from multitext.memory.queries import concordance, matches_for
from multitext.organizations.actions.members import qualify
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.queries import member_named
from multitext.workflows.actions.projects import create_project
from multitext.workflows.models import Revision
from tests.campaign import TARGET, Campaign, table


@pytest.fixture
def reviewed_once(in_scope, clock):
    """Make a campaign whose segments wait for cheick, whose approval finishes them."""

    def make(segments=1):
        campaign = Campaign(segments, grace_seconds=60)
        campaign.team(awa=0, binta=1, cheick=2, djeneba=3)
        for username in ("binta", "cheick", "djeneba"):
            qualify(OPERATOR, member_named(username), TARGET, translates=False)
        for username in ("awa", "binta"):
            for lease in campaign.leases(username):
                campaign.send(username, "submit", lease, f"ߒ {lease.assignment.position}")
            clock.advance(seconds=61)
        return campaign

    return make


def remembered(text="Sentence 1.", source="eng_Latn", target=TARGET):
    return [match.target for match in matches_for(source, target, [text], 100)[0]]


def test_a_segment_is_found_as_soon_as_it_is_finished_and_no_sooner(reviewed_once):
    campaign = reviewed_once()
    assert remembered() == list(pairs_of("eng_Latn", TARGET)) == []
    campaign.submit("cheick", "ߒ 1")
    assert remembered() == ["ߒ 1"]
    assert remembered("ߒ 1", TARGET, "eng_Latn") == ["Sentence 1."]
    assert list(pairs_of(TARGET, "eng_Latn")) == [("ߒ 1", "Sentence 1.")]
    assert list(pairs_of(TARGET, "eng_Latn", but=campaign.project)) == []


@pytest.mark.parametrize("indexed_before", [True, False])
def test_a_reopened_segment_stops_showing_and_an_amended_one_shows_its_new_text(
    reviewed_once, clock, indexed_before
):
    campaign = reviewed_once()
    if indexed_before:
        remembered()
    approval = campaign.submit("cheick", "ߒ 1")
    assert remembered() == ["ߒ 1"]

    campaign.send("cheick", "amend", approval, "ߓߊ")
    assert remembered() == []

    clock.advance(seconds=61)
    last = campaign.submit("djeneba", "ߓߊ")
    assert remembered() == ["ߓߊ"]
    campaign.send("djeneba", "amend", last, "ߖߌ")
    assert remembered() == ["ߖߌ"]


def test_finished_work_comes_before_an_import_of_the_same_language(reviewed_once):
    campaign = reviewed_once()
    campaign.submit("cheick", "ߒ 1")
    add_languages(OPERATOR, campaign.dataset, table(nqo_Nkoo=["imported"]))
    assert remembered() == ["ߒ 1", "imported"]


def test_two_projects_of_one_dataset_pair_their_languages(reviewed_once):
    campaign = reviewed_once()
    campaign.submit("cheick", "ߒ 1")
    create_project(OPERATOR, "french", campaign.dataset, "fra_Latn", grace_seconds=0)
    for level, username in enumerate(("awa", "binta", "cheick")):
        assert remembered("ߒ 1", TARGET, "fra_Latn") == []
        qualify(OPERATOR, member_named(username), "fra_Latn", verifier_level=level)
        campaign.submit(username, "Phrase 1.")
    assert remembered("ߒ 1", TARGET, "fra_Latn") == ["Phrase 1."]


def test_one_more_finished_segment_is_read_alone(reviewed_once, django_assert_num_queries):
    campaign = reviewed_once(3)
    campaign.submit("cheick", "ߒ 1")
    remembered()
    with django_assert_num_queries(4):
        remembered()
    campaign.submit("cheick", "ߒ 2")
    with django_assert_num_queries(7) as captured:
        assert remembered() == ["ߒ 1", "ߒ 2"]
    assert not any("datasets_segment" in query["sql"] for query in captured[2:])


def test_a_failed_update_loses_nothing(reviewed_once, monkeypatch):
    campaign = reviewed_once()
    remembered()
    campaign.submit("cheick", "ߒ 1")

    def lose_the_connection(*arguments):
        raise DatabaseError

    with monkeypatch.context() as patch:
        patch.setattr(Origin, "pairs_at", lose_the_connection)
        with pytest.raises(DatabaseError):
            remembered()
    assert remembered() == ["ߒ 1"]


def test_a_revision_that_is_committed_after_a_later_one_is_noticed(reviewed_once, clock):
    campaign = reviewed_once(2)
    feed = Feed({campaign.project.pk})
    first, second = Revision.objects.order_by("pk")[:2]

    def commit(revision, pk):
        revision.pk, revision.is_amendment, revision._state.adding = pk, True, True
        revision.created_at += clock.offset
        revision.save()
        return {campaign.project.pk: {revision.segment_id: revision.assignment.position}}

    assert commit(second, 10**9 + 2) == feed.changes()
    assert commit(first, 10**9 + 1) == feed.changes()
    clock.advance(hours=1)
    assert feed.changes() == feed.changes() == {}


def test_the_indexes_agree_with_the_database_whatever_happens(reviewed_once, monkeypatch):
    monkeypatch.setattr(shelves, "BLOCK_SEGMENTS", 5)
    monkeypatch.setattr(shelves, "MAX_RECENT", 3)
    campaign, random, sent = reviewed_once(12), Random(3), []
    waiting = campaign.leases("cheick")
    sizes = set()
    for _ in range(40):
        if waiting and (not sent or random.random() < 0.5):
            lease, type = waiting.pop(random.randrange(len(waiting))), "submit"
            sent.append(lease)
        else:
            lease, type = random.choice(sent), "amend"
        text = lease.assignment.text if random.random() < 0.7 else "edited"
        assert campaign.send("cheick", type, lease, text).status == "accepted"
        if random.random() < 0.6:
            finals = sorted(filter(None, (campaign.exported(n)[0] for n in range(1, 13))))
            hits = concordance("eng_Latn", TARGET, "ߒ", keep_marks=True, limit=100)
            assert sorted(remembered()) == sorted(hit.target for hit in hits) == finals
            sizes.add(len(finals))
    assert len(sizes) > 5
