from datetime import UTC, datetime

import pytest
from django.utils import timezone

from multitext.corpus.edits import RoundEdits
from multitext.errors import RefusalError
from multitext.reports.analysis import edits
from multitext.reports.queries import RoundStatus, Work, status, work
from tests.campaign import Campaign


def test_status_counts_each_round_and_an_expired_lease_as_waiting(in_scope, clock):
    campaign = Campaign(segments=3)
    campaign.join("awa")
    campaign.submit("awa", "one")
    (found,) = status([campaign.project])
    assert found.rounds[:2] == [RoundStatus(0, leased=2, submitted=1), RoundStatus(1, waiting=1)]
    clock.advance(hours=24)
    assert status([campaign.project])[0].rounds[0] == RoundStatus(0, waiting=2, submitted=1)


def test_edits_are_measured_over_the_segments_that_got_that_far(in_scope):
    campaign = Campaign(segments=4)
    campaign.team(awa=0, binta=1)
    for _ in range(4):
        campaign.submit("awa", "ߊߓ")
    for review in ("ߊߓ", "ߊߓ߫", "ߊߓߊߓߊ"):
        campaign.submit("binta", review)
    report = edits(campaign.project)
    assert report.segments == 4
    assert report.rounds[0] == RoundEdits(1, 3, 2, mean_distance=2.0, standard_error=1.0)
    assert report.rounds[1] == RoundEdits(2, 0, 0, mean_distance=0.0, standard_error=0.0)


def test_work_falls_in_the_month_of_the_organizations_time_zone(
    campaign, organization, monkeypatch
):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 12, 31, 20, tzinfo=UTC))
    campaign.join("awa")
    campaign.submit("awa", "one")
    assert work(organization) == [Work("2026-12", "seed", "awa", "translate", 1)]
    organization.time_zone = "Asia/Kolkata"
    assert work(organization, month="2027-01") == [Work("2027-01", "seed", "awa", "translate", 1)]
    assert work(organization, month="2026-12") == []


def test_a_month_must_be_well_formed(in_scope, organization):
    with pytest.raises(RefusalError, match="2027-01"):
        work(organization, month="2027-13")


def test_status_counts_the_segments_that_nobody_may_take(campaign):
    campaign.join("awa", level=3)
    assert status([campaign.project])[0].stuck == 0
    campaign.submit("awa", "one")
    assert status([campaign.project])[0].stuck == 1
    campaign.join("binta", level=1)
    assert status([campaign.project])[0].stuck == 0
