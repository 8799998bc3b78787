from dataclasses import replace

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from multitext.workflows.comments import MAX_THREAD
from multitext.workflows.models import Assignment, Comment
from multitext.workflows.sync.messages import Outcome
from tests.campaign import action

FLAGS = "/orgs/nko/flags/"


@pytest.fixture
def team(campaign):
    """`awa` has asked a question about the segment that they hold."""
    names = {"awa": 0, "binta": 1, "djene": 3}
    team = dict(zip(names, campaign.team(**names), strict=True))
    asked = replace(action("comment", campaign.leases("awa")[0], "<b>Why?"), flag="question")
    for _ in range(2):
        assert campaign.sync("awa", asked).outcomes[asked.id] == Outcome.ACCEPTED
    return team


def test_a_flag_is_stored_once_and_leaves_the_lease_alone(team):
    assert Comment.objects.get().flag == "question"
    assert Assignment.objects.get().holder == team["awa"]


def test_a_comment_needs_a_text_or_a_flag_and_a_segment_once_held(campaign, team):
    (lease,) = campaign.leases("awa")
    assert campaign.send("awa", "comment", lease, " ") == Outcome.EMPTY
    assert campaign.send("binta", "comment", lease, "Hello") == Outcome.NOT_YOURS


def test_a_senior_reviewer_answers_and_the_asker_reads_it(team, client):
    settle = f"{FLAGS}{Comment.objects.get().pk}/settle/"
    client.force_login(team["djene"].user)
    page = client.get(FLAGS)
    assertContains(page, "&lt;b&gt;Why?")
    assertContains(page, "Sentence 1.")
    client.post(settle, {"answer": "It is a proverb."})
    client.force_login(team["awa"].user)
    assertContains(client.get(FLAGS), "It is a proverb.")
    assertContains(client.get(FLAGS), "Closed")


def test_a_flag_leads_a_coordinator_to_its_segment(team, cast, client):
    client.force_login(cast.coordinator.user)
    assertContains(client.get(FLAGS), "/projects/seed/segments/1/")
    client.force_login(team["djene"].user)
    assertNotContains(client.get(FLAGS), "/segments/")


def test_an_answer_that_is_sent_twice_is_stored_once(team, client):
    settle = f"{FLAGS}{Comment.objects.get().pk}/settle/"
    client.force_login(team["djene"].user)
    for answer in ("A proverb.", "A proverb.", "From Mali."):
        client.post(settle, {"answer": answer})
    assert [each.text for each in Comment.objects.filter(flag="")] == ["A proverb.", "From Mali."]


def test_a_long_thread_is_cut_but_keeps_its_question(campaign, team, client):
    (lease,) = campaign.leases("awa")
    campaign.sync("awa", *(action("comment", lease, f"Remark {n}.") for n in range(MAX_THREAD + 1)))
    client.force_login(team["djene"].user)
    page = client.get(FLAGS)
    assertContains(page, "Why?")
    assertContains(page, "Remark ", MAX_THREAD)
    assertNotContains(page, "Remark 0.")


@pytest.mark.parametrize("username", ["awa", "binta"])
def test_others_cannot_settle_a_flag(team, client, username):
    client.force_login(team[username].user)
    assertNotContains(client.get(FLAGS), "/settle/")
    assert client.post(f"{FLAGS}{Comment.objects.get().pk}/settle/").status_code == 404
