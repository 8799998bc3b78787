from datetime import timedelta
from unittest import mock

import pytest
from django.db import IntegrityError
from django.utils import timezone

from multitext.datasets.actions import add_languages, import_dataset
from multitext.organizations.actions.accounts import set_account_active
from multitext.organizations.actions.members import change_member, disqualify, qualify
from multitext.organizations.permissions import OPERATOR
from multitext.workflows.actions import managers, projects
from multitext.workflows.actions.projects import create_project
from multitext.workflows.models import Assignment, PastHolder, Revision, Suggestion
from multitext.workflows.sync.messages import Outcome
from tests.campaign import TARGET, Campaign, action, table


def keys(leases):
    return [lease.segment_key for lease in leases]


def test_a_member_holds_fifty_of_each_kind_for_a_day(in_scope):
    campaign = Campaign(segments=180)
    campaign.team(awa=0, binta=1)
    for _ in range(2):
        campaign.sync("awa", *(action("submit", each, "one") for each in campaign.leases("awa")))
    campaign.send("awa", "skip", campaign.leases("awa")[0])
    change_member(OPERATOR, campaign.join("cheick", level=1), translation_limit=3)
    assert campaign.rounds("cheick") == [1] * 50 + [0] * 3
    held = campaign.leases("awa")
    assert len(held) == 50
    left = held[0].assignment.expires_at - timezone.now()
    assert timedelta(hours=23) < left <= timedelta(hours=24)


def test_urgent_projects_go_first(in_scope):
    calm, _ = Campaign(segments=60, slug="calm"), Campaign(segments=2, slug="urgent", priority=1)
    calm.join("awa")
    assert [each.project.slug for each in calm.leases("awa")] == ["urgent"] * 2 + ["calm"] * 48


def test_a_member_finds_work_behind_much_that_is_their_own(in_scope):
    campaign = Campaign(segments=130)
    awa, _ = campaign.team(awa=1, binta=0)
    change_member(OPERATOR, awa, translation_limit=129)
    held = campaign.leases("awa")
    campaign.submit("binta", "one")
    change_member(OPERATOR, awa, review_limit=0)
    campaign.sync("awa", *(action("submit", each, "one") for each in held))
    change_member(OPERATOR, awa, review_limit=1)
    assert keys(campaign.leases("awa")) == ["130"]


def test_a_device_is_told_only_what_has_changed(in_scope):
    campaign = Campaign(segments=2)
    campaign.join("awa")
    first, second = campaign.leases("awa")
    answer = campaign.sync("awa", holding=[first.assignment.pk, 999_999])
    assert [lease.assignment for lease in answer.leases] == [second.assignment]
    assert answer.revoked == [999_999]


def test_skipped_work_goes_to_others_first(campaign):
    campaign.team(awa=0, binta=0)
    campaign.send("awa", "skip", campaign.leases("awa")[0])
    assert campaign.rounds("awa") == []
    assert campaign.rounds("binta") == [0]


def test_skipped_work_returns_when_nobody_has_wanted_it(campaign, clock):
    campaign.team(awa=0, binta=0)
    campaign.send("awa", "skip", campaign.leases("awa")[0])
    clock.advance(hours=24)
    assert campaign.rounds("awa") == [0]


def test_a_lone_translator_gets_skipped_work_last(in_scope):
    campaign = Campaign(segments=2)
    change_member(OPERATOR, campaign.join("awa"), translation_limit=1)
    campaign.send("awa", "skip", campaign.leases("awa")[0])
    assert campaign.submit("awa", "two").segment_key == "2"
    assert keys(campaign.leases("awa")) == ["1"]


def test_an_expired_lease_is_free_without_beat(campaign, clock):
    campaign.team(awa=0, binta=0)
    campaign.leases("awa")
    assert campaign.rounds("binta") == []
    clock.advance(hours=24)
    assert campaign.rounds("binta") == [0]


def test_late_work_is_accepted_while_nobody_else_holds_the_round(campaign, clock):
    campaign.team(awa=0, binta=0)
    (lease,) = campaign.leases("awa")
    clock.advance(hours=24)
    campaign.leases("binta")
    clock.advance(hours=24)
    assert campaign.send("awa", "submit", lease, "late") == Outcome.ACCEPTED
    assert campaign.send("binta", "submit", lease, "later") == Outcome.CLOSED
    assert campaign.exported()[1] == "late"
    assert Suggestion.objects.get().text == "later"


def test_late_work_is_kept_when_another_holds_the_round(campaign, clock):
    awa, _ = campaign.team(awa=0, binta=0)
    (lease,) = campaign.leases("awa")
    clock.advance(hours=24)
    campaign.leases("binta")
    assert campaign.send("awa", "submit", lease, "late") == Outcome.TAKEN
    assert (Suggestion.objects.get().author, Revision.objects.count()) == (awa, 0)


def test_a_late_skip_frees_nobody_elses_lease(campaign, clock):
    _, binta = campaign.team(awa=0, binta=0)
    (lease,) = campaign.leases("awa")
    clock.advance(hours=24)
    campaign.leases("binta")
    campaign.send("awa", "skip", lease)
    assert Assignment.objects.get().holder == binta


@pytest.mark.parametrize(
    "change",
    [
        lambda member: change_member(OPERATOR, member, is_active=False),
        lambda member: change_member(OPERATOR, member, is_away=True),
        lambda member: qualify(OPERATOR, member, TARGET, verifier_level=0),
        lambda member: change_member(OPERATOR, member, review_limit=0),
        lambda member: disqualify(OPERATOR, member.qualifications.get()),
        lambda member: set_account_active(member.user, is_active=False),
    ],
    ids=[
        "deactivated",
        "away",
        "level lowered",
        "no limit left",
        "language dropped",
        "account closed",
    ],
)
def test_what_a_member_may_no_longer_hold_is_freed(campaign, change):
    _, binta, _ = campaign.team(awa=0, binta=1, bakary=1)
    campaign.submit("awa", "one")
    assert campaign.rounds("binta") == [1]
    change(binta)
    assert campaign.rounds("bakary") == [1]


def test_a_review_from_a_member_who_lost_their_level_is_kept(campaign):
    _, binta = campaign.team(awa=0, binta=1)
    campaign.submit("awa", "one")
    (lease,) = campaign.leases("binta")
    qualify(OPERATOR, binta, TARGET, verifier_level=0)
    assert campaign.send("binta", "submit", lease, "two") == Outcome.NOT_ELIGIBLE
    assert Suggestion.objects.get().text == "two"


def test_the_team_is_counted_without_those_who_are_away(campaign):
    *_, other_senior = campaign.team(awa=0, binta=1, cheick=2, djene=3, fanta=3)
    assert campaign.rounds("djene") == [0]
    change_member(OPERATOR, other_senior, is_away=True)
    assert campaign.rounds("djene") == []
    assert campaign.rounds("awa") == [0]


def test_sources_come_in_the_members_order_and_never_run_out(campaign):
    texts = table(
        ace_Latn=["a1", "a2"], bam_Latn=["b1", " "], eng_Latn=["e1", "e2"], nqo_Nkoo=["n1", "n2"]
    )
    create_project(OPERATOR, "many", import_dataset(OPERATOR, "many", texts), TARGET, priority=1)
    campaign.join("awa", sources=["zgh_Tfng", "bam_Latn"])
    first, second, _ = campaign.leases("awa")
    assert first.sources == {"bam_Latn": "b1"}
    assert list(second.sources.items()) == [("eng_Latn", "e2"), ("ace_Latn", "a2")]


def test_a_segment_without_a_source_waits_until_it_has_one(campaign):
    dataset = import_dataset(OPERATOR, "gaps", table(eng_Latn=["one", "", " \xa0\u202f"]))
    project = create_project(OPERATOR, "gaps", dataset, TARGET)
    assert [each.position for each in project.assignments.all()] == [1]
    add_languages(OPERATOR, dataset, table(fra_Latn=["un", "deux", ""]))
    assert sorted(each.position for each in project.assignments.all()) == [1, 2]


def test_the_task_manager_frees_expired_leases(campaign, clock):
    awa = campaign.join("awa")
    campaign.leases("awa")
    clock.advance(hours=24)
    managers.manage_tasks()
    assert Assignment.objects.get().holder is None
    assert (PastHolder.objects.get().member, PastHolder.objects.get().reason) == (awa, "expired")


def test_the_workflow_manager_reopens_a_lost_round(campaign):
    campaign.team(awa=1, binta=1)
    campaign.submit("awa", "one")
    Assignment.objects.filter(round=1).delete()
    managers.manage_workflows()
    managers.manage_workflows()
    assert campaign.rounds("awa") == []
    assert [lease.assignment.text for lease in campaign.leases("binta")] == ["one"]


def test_the_database_allows_one_open_round_per_segment(campaign):
    twin = Assignment.objects.get()
    twin.pk, twin.round = None, 1
    with pytest.raises(IntegrityError):
        twin.save()


def test_revisions_cannot_be_rewritten(campaign):
    campaign.join("awa")
    campaign.submit("awa", "one")
    revision, revisions = Revision.objects.get(), Revision.objects.all()
    for rewrite in (revision.save, revision.delete, revisions.delete, revisions.update):
        with pytest.raises(TypeError, match="append-only"):
            rewrite()


def test_an_interrupted_creation_leaves_no_project(campaign):
    interrupt = mock.patch.object(projects, "open_missing_rounds", side_effect=KeyboardInterrupt)
    with interrupt, pytest.raises(KeyboardInterrupt):
        create_project(OPERATOR, "half", campaign.dataset, TARGET)
    assert list(campaign.dataset.projects.all()) == [campaign.project]
