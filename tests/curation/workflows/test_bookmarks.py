"""A bookmark spares a member the walk past their own work, and must hide nothing from them."""

import random
from contextlib import closing
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from multitext.organizations.actions.members import change_member, qualify
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.queries import member_named
from multitext.workflows import commits, queries
from multitext.workflows.actions.projects import change_project
from multitext.workflows.actions.releases import withdraw
from multitext.workflows.actions.teams import reserve
from multitext.workflows.history import decode
from multitext.workflows.models import Assignment
from multitext.workflows.sync import walk
from tests.campaign import TARGET, Campaign, action
from tests.tenant import undone


@pytest.fixture
def committed(django_capture_on_commit_callbacks, monkeypatch):
    """Bookmarks are kept on commit, and queues of a few segments are long enough to need them."""
    monkeypatch.setattr(walk, "PAGE", 2)
    monkeypatch.setattr(walk, "MAX_ARRIVALS", 8)
    monkeypatch.setattr(commits, "CLOCK_STEP", timedelta(milliseconds=2))
    monkeypatch.setattr("multitext.organizations.hints._send", lambda *hint: None)
    return lambda: django_capture_on_commit_callbacks(execute=True)


def limit(member, translations, reviews):
    change_member(OPERATOR, member, translation_limit=translations, review_limit=reviews)


def reviews_due_to(member, project):
    """What reading every row finds, in the queue's order. It includes what they were just given."""
    roster = queries.Roster()
    project, skipped = roster.projects[project.pk], queries.skips_by(member).values("assignment")
    held = queries.leased().filter(holder=member)
    rows = (queries.available(timezone.now()) | held).filter(project.in_range, round__gt=0)
    own = [batch for batch in roster.reservations[project.pk] if batch.member_id == member.pk]

    def rank(each):
        return not any(batch.holds(each.position) for batch in own), -each.round, each.position

    return [
        each.pk
        for each in sorted(rows.exclude(pk__in=skipped), key=rank)
        if not roster.staffing(project).obstacle(member.pk, decode(each.history))
        and not roster.reserved_from(member.pk, project, each.position, decode(each.history))
    ]


@pytest.mark.parametrize("seed", range(2))
def test_a_member_gets_what_reading_the_whole_queue_would_give(in_scope, clock, committed, seed):
    dice = random.Random(seed)
    campaign = Campaign(segments=40, grace_seconds=60, lease_seconds=3600)
    team = campaign.team(awa=3, binta=3, cheick=3, djene=3, fanta=3)
    awa, project = team[0], campaign.project
    for member in team:
        limit(member, 20 if member == awa else 3, 2)

    for turn in range(60):
        member = dice.choice([awa, awa, *team])
        clock.advance(seconds=dice.choice([1, 1, 61, 61, 61, 3600]))
        match dice.randrange(24):
            case 0:
                qualify(OPERATOR, member, TARGET, verifier_level=dice.randint(1, 3))
            case 1:
                change_project(OPERATOR, project, first_position=dice.randint(1, 6))
            case 2:
                withdraw(OPERATOR, Assignment.objects.filter(holder=member))
            case 3 if not queries.reservations(timezone.now()):
                reserve(OPERATOR, project, member, 6, 30, timezone.now() + timedelta(hours=2))
            case 4:
                with committed(), undone():
                    campaign.sync(str(member))
        before = queries.leased().filter(holder=member, expires_at__gt=timezone.now())
        kept = set(before.filter(round__gt=0).values_list("pk", flat=True))
        with committed():
            leases = campaign.leases(str(member))
        new = [each.assignment.pk for each in leases if each.assignment.round]
        due = [pk for pk in reviews_due_to(member, project) if pk not in kept]
        assert [pk for pk in new if pk in due] == due[: 2 - len(kept)], turn
        done = dice.sample(leases, dice.randint(0, len(leases)))
        kinds = dice.choices(["submit", "skip"], [9, 1], k=len(done))
        with committed():
            campaign.sync(str(member), *map(action, kinds, done, ["one"] * len(done)))


@pytest.fixture
def veteran(in_scope, clock, committed):
    """Awa has translated all but segments 11 to 13, which are in their grace time, and is idle."""
    campaign = Campaign(segments=30, grace_seconds=60)
    awa, cheick = campaign.team(awa=1, cheick=0)
    for member, count in (awa, 10), (cheick, 3), (awa, 50):
        limit(member, count, 3)
        campaign.sync(str(member))
    for username in ("awa", "cheick"):
        clock.advance(seconds=61)
        done = campaign.leases(username)
        campaign.sync(username, *(action("submit", each, "one") for each in done))
    Assignment.objects.update(queued_at=F("queued_at") - timedelta(days=1))
    latest = Assignment.objects.filter(position__range=(11, 13))
    latest.update(queued_at=F("queued_at") + timedelta(hours=1))
    with committed():
        assert campaign.sync("awa").idle["review"] == "own_work"
    return campaign


def test_a_later_sync_does_not_walk_past_the_members_own_work_again(veteran):
    with CaptureQueriesContext(connection) as captured:
        assert veteran.sync("awa").idle["review"] == "own_work"
    assert not [each for each in captured if '"history" IN' in each["sql"]]


def test_reviews_that_were_passed_in_their_grace_time_come_one_by_one(veteran, clock, committed):
    clock.advance(seconds=61)
    limit(member_named("awa"), 50, 1)
    reviewed, done = [], []
    for _ in range(3):
        with committed():
            [lease] = veteran.sync("awa", *done).leases
        reviewed.append(lease.assignment.position)
        done = [action("submit", lease, "one")]
    assert reviewed == [11, 12, 13]


def test_freed_reviews_get_past_a_bookmark(veteran, clock, committed):
    clock.advance(seconds=61)
    assert veteran.positions("awa") == [11, 12, 13]
    limit(member_named("awa"), 50, 4)
    with committed():
        veteran.sync("awa")
    withdraw(OPERATOR, queries.leased())
    assert veteran.positions("awa") == [11, 12, 13]


def test_the_settled_time_stays_behind_a_transaction_that_is_running(db, monkeypatch):
    """On SQLite no other can be writing, and the present is settled."""
    monkeypatch.setattr(commits, "CLOCK_STEP", timedelta())
    with closing(connection.copy()) as other, other.cursor() as cursor:
        cursor.execute("BEGIN")
        began = timezone.now()
        assert (commits.settled_time() < began) == (connection.vendor == "postgresql")
