from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from multitext.organizations.actions.organizations import change_organization
from multitext.organizations.permissions import OPERATOR
from multitext.reports import actions
from multitext.reports.dashboard import dashboard
from multitext.reports.models import Tally
from multitext.reports.queries import status, work
from multitext.workflows.actions.projects import change_project
from tests.campaign import Campaign


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(actions, "MIN_BATCH", 2)
    monkeypatch.setattr(actions, "MAX_BATCH", 2)


@pytest.fixture
def five_translated(in_scope, clock):
    """Of ten segments, late on five evenings in a row. It is now the fifth's night."""
    clock.offset = datetime(2026, 12, 26, 20, tzinfo=UTC) - timezone.now()
    campaign = Campaign(segments=10)
    campaign.join("awa")
    for _ in range(5):
        clock.advance(days=1)
        campaign.submit("awa", "one")
    clock.advance(hours=1)
    return campaign


def test_tallying_changes_no_figure(five_translated, organization, small_batches):
    def figures():
        project = five_translated.project
        return status([project]), work(organization), dashboard(project).pace

    before = figures()
    actions.tally_revisions()
    actions.tally_revisions()
    assert Tally.objects.count() == 4
    assert figures() == before


def test_tallies_follow_a_change_of_time_zone(five_translated, organization, small_batches):
    actions.tally_revisions()
    change_organization(OPERATOR, organization, time_zone="Asia/Kolkata")
    for _ in ("before tallying again", "after"):
        months = [(each.month, each.segments) for each in work(organization)]
        assert months == [("2026-12", 4), ("2027-01", 1)]
        actions.tally_revisions()
    assert set(Tally.objects.values_list("time_zone", flat=True)) == {"Asia/Kolkata"}


def test_the_expected_finish_is_the_work_left_at_the_present_pace(five_translated):
    pace = dashboard(five_translated.project).pace
    # Before any review, each is as likely to edit as not: three segments in four need a third.
    assert (pace.per_day, pace.remaining) == (1, round(5 + 10 * 2.75))
    assert pace.expected_finish == pace.today + timedelta(days=pace.remaining)


def test_no_finish_is_expected_while_paused_or_after_two_idle_weeks(five_translated, clock):
    project = five_translated.project
    change_project(OPERATOR, project, state="paused")
    assert dashboard(project).pace.expected_finish is None
    change_project(OPERATOR, project, state="active")
    clock.advance(days=14)
    assert dashboard(project).pace.expected_finish is None
