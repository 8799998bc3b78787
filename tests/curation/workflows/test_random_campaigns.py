"""Seeded campaigns in which anything may happen, after which the rules must still hold."""

import random
from collections import Counter, defaultdict

import pytest

from multitext.organizations.actions.members import change_member, qualify
from multitext.organizations.permissions import OPERATOR
from multitext.reports.queries import status, work
from multitext.workflows.models import Revision, Suggestion
from multitext.workflows.versions import all_versions
from tests.campaign import TARGET, Campaign, action

LEVELS = {"awa": 0, "binta": 1, "cheick": 2, "djene": 3, "fanta": 3}
SEGMENTS = 6


@pytest.mark.parametrize("seed", range(8))
def test_no_text_is_lost_or_counted_twice(in_scope, organization, clock, seed):
    dice = random.Random(seed)
    campaign = Campaign(segments=SEGMENTS, grace_seconds=60)
    members = dict(zip(LEVELS, campaign.team(**LEVELS), strict=True))
    seen, sent, outcomes = defaultdict(list), defaultdict(list), {}

    for turn in range(120):
        name = dice.choice(list(members))
        clock.advance(seconds=dice.choice([1, 1, 61, 61, 86_400]))
        if dice.random() < 0.1:
            change_member(OPERATOR, members[name], is_away=dice.random() < 0.3)
            qualify(OPERATOR, members[name], TARGET, verifier_level=dice.randint(1, 3))
        actions = dice.sample(sent[name], min(len(sent[name]), 1))  # a resend
        for lease in dice.sample(seen[name][-6:], min(len(seen[name]), 2)):
            text = dice.choice([f"text {turn}", lease.assignment.text or "first"])
            actions.append(action(dice.choice(["submit", "submit", "amend", "skip"]), lease, text))
        answer = campaign.sync(name, *actions)
        for each in actions:
            first = outcomes.setdefault(each, answer.outcomes[each.id])
            assert first == answer.outcomes[each.id]
        seen[name] += answer.leases
        sent[name] += actions

    typed = Counter((o.status, a.text) for a, o in outcomes.items() if a.type != "skip")
    stored = Counter(("accepted", each.text) for each in Revision.objects.all())
    stored.update(("kept", each.text) for each in Suggestion.objects.all())
    assert stored == typed

    workflow, histories = (
        campaign.project.rules,
        [v.history for v in all_versions(campaign.project)],
    )
    for history in histories:
        assert len({step.member_id for step in history}) == len(history)
        assert all(workflow.next_round(history[:n]) == n for n in range(len(history)))
    assert sum(row.segments for row in work(organization)) == sum(map(len, histories)) > SEGMENTS
    (progress,) = status([campaign.project])
    due = Counter(map(workflow.next_round, histories))
    assert progress.finished == due[None]
    assert [each.waiting + each.leased for each in progress.rounds] == [due[n] for n in range(4)]
