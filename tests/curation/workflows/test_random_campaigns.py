"""Seeded campaigns in which anything may happen, after which the rules must still hold."""

import random
from collections import Counter, defaultdict

import pytest

from multitext.organizations.actions.members import change_member, qualify
from multitext.organizations.permissions import OPERATOR
from multitext.reports.queries import status, work
from multitext.workflows.history import NOBODY
from multitext.workflows.models import Revision, Suggestion
from multitext.workflows.sync.messages import Outcome
from multitext.workflows.versions import all_versions
from tests.campaign import TARGET, Campaign, action

LEVELS = {"awa": 0, "binta": 1, "cheick": 2, "djene": 3, "fanta": 3}
SEGMENTS = 6


OPTIONS = {
    "copyedit": {},
    "correction": {"passes": 2, "spot_check_percent": 100},
    "peer": {"edit_limit": 2},
}


@pytest.mark.parametrize(
    ("seed", "rules"), list(enumerate(["copyedit"] * 8 + ["correction", "peer"] * 2))
)
def test_no_text_is_lost_or_counted_twice(in_scope, organization, clock, seed, rules):
    dice = random.Random(seed)
    campaign = Campaign(segments=SEGMENTS, grace_seconds=60, workflow=rules, **OPTIONS[rules])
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
        if rules == "peer" and dice.random() < 0.05:
            pair = {"project": "seed", "language": "eng_Latn", "source": f"source {turn}"}
            actions.append(action("contribute", text=f"pair {turn}", **pair))
        answer = campaign.sync(name, *actions)
        for each in actions:
            first = outcomes.setdefault(each, answer.outcomes[each.id])
            assert first == answer.outcomes[each.id]
        seen[name] += answer.leases
        sent[name] += actions

    campaign.project.dataset.refresh_from_db()
    heard = {
        a: o for a, o in outcomes.items() if a.type != "skip" and o != Outcome.NOT_YOUR_PROJECT
    }
    typed = Counter((o.status, a.text) for a, o in heard.items())
    stored = Counter(("accepted", each.text) for each in Revision.objects.filter(origin="work"))
    stored.update(("kept", each.text) for each in Suggestion.objects.all())
    assert stored == typed

    workflow, histories = (
        campaign.project.rules,
        [v.history for v in all_versions(campaign.project)],
    )
    for history in histories:
        for n, step in enumerate(history):
            # Only a peer comes back, and only to judge a text newer than the one they approved.
            for m in (m for m in range(n) if history[m].member_id == step.member_id):
                assert rules == "peer"
                assert not history[m].wrote
                assert any(between.wrote for between in history[m:n])
        assert all(workflow.next_round(history[:n]) == n for n in range(len(history)))
    steps = sum(step.member_id != NOBODY for history in histories for step in history)
    assert sum(row.segments for row in work(organization)) == steps > SEGMENTS
    (progress,) = status([campaign.project])
    due = Counter(map(workflow.next_round, histories))
    assert progress.finished == due[None]
    assert [each.waiting + each.leased for each in progress.rounds] == [
        due[n] for n in range(workflow.reviews + 1)
    ]
