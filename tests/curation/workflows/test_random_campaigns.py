"""Seeded campaigns in which anything may happen, after which the rules must still hold."""

import os
import random
from collections import Counter, defaultdict
from contextlib import suppress
from decimal import Decimal

import pytest

from multitext.errors import NotFoundError, RefusalError
from multitext.organizations.actions.members import change_member, qualify
from multitext.organizations.permissions import OPERATOR
from multitext.oversight.actions.segments import edit_segment, reopen_segment
from multitext.payroll.accounts import Accounts
from multitext.payroll.actions.booking import book
from multitext.payroll.actions.closing import close_month
from multitext.payroll.actions.rates import set_rate
from multitext.reports.actions import tally_revisions
from multitext.reports.queries import status, work
from multitext.site.doctor import examine
from multitext.workflows.actions.managers import manage_tasks
from multitext.workflows.history import NOBODY, decode
from multitext.workflows.models import Revision, Suggestion
from multitext.workflows.queries import leased
from multitext.workflows.sync.exchange import sync
from multitext.workflows.sync.messages import Kind, Outcome
from multitext.workflows.versions import versions_of
from tests.campaign import TARGET, Campaign, action, all_versions

LEVELS = {"awa": 0, "binta": 1, "cheick": 2, "djene": 3, "fanta": 3}
SEGMENTS = 6
SEEDS = int(os.environ.get("MULTITEXT_SEEDS", "4"))
OPTIONS = {
    "copyedit": {},
    "correction": {"passes": 2, "spot_check_percent": 100},
    "peer": {"edit_limit": 2},
}
RATES = {Kind.TRANSLATE: Decimal("0.70"), Kind.REVIEW: Decimal("0.03")}
MOVES = {"work": 80, "change_level": 7, "reopen": 4, "revise": 3, "remove": 2, "beat": 4}
"""How often each is made, in percent."""


class RandomCampaign(Campaign):
    """Makes the moves, and remembers what each device sent and was told."""

    def __init__(self, seed, workflow):
        super().__init__(
            segments=SEGMENTS, grace_seconds=60, workflow=workflow, **OPTIONS[workflow]
        )
        self.dice, self.rules = random.Random(seed), self.project.rules
        self.members, self.levels = self.team(**LEVELS), dict(LEVELS)
        self.seen, self.sent = defaultdict(list), defaultdict(list)
        self.outcomes, self.rounds, self.reopened = {}, {}, []
        for kind, amount in RATES.items():
            set_rate(OPERATOR, kind, "segment", amount, "USD")

    def move(self, turn):
        [name] = self.dice.choices(list(MOVES), list(MOVES.values()))
        getattr(self, name)(self.dice.choice(self.members), f"text {turn}")

    def work(self, member, text):
        """Submit, amend or skip leases that may have ended long ago, and send an action again."""
        dice, seen, sent = self.dice, self.seen[member], self.sent[member]
        actions = dice.sample(sent, min(len(sent), 1))
        for lease in dice.sample(seen[-6:], min(len(seen), 2)):
            typed = dice.choice([text, lease.assignment.text or "first"])
            actions.append(action(dice.choice(["submit", "submit", "amend", "skip"]), lease, typed))
        if self.rules.takes_pairs and dice.random() < 0.05:
            pair = {"project": "seed", "language": "eng_Latn", "source": f"source of {text}"}
            actions.append(action("contribute", text=text, **pair))
        if not member.is_active:
            with pytest.raises(NotFoundError):
                sync(member, actions)
            change_member(OPERATOR, member, is_active=dice.random() < 0.3)
            return
        answer = sync(member, actions)
        for each in actions:
            assert (
                self.outcomes.setdefault(each, answer.outcomes[each.id]) == answer.outcomes[each.id]
            )
        for held in (lease.assignment for lease in answer.leases):
            assert self.rules.level(decode(held.history)) <= self.levels[str(member)]
            self.rounds[held.pk] = held.round
        seen += answer.leases
        sent += actions

    def change_level(self, member, _):
        level = self.levels[str(member)] = self.dice.randint(1, 3)
        change_member(OPERATOR, member, is_away=self.dice.random() < 0.3)
        qualify(OPERATOR, member, TARGET, verifier_level=level)

    def remove(self, member, _):
        change_member(OPERATOR, member, is_active=False)
        assert not leased().filter(holder=member).exists()

    def reopen(self, *_):
        segment = self._any_segment()
        history = versions_of(self.project, [segment.pk])[segment.pk].history
        with suppress(RefusalError):  # it may not have come that far
            reopen_segment(OPERATOR, self.project, segment, self.dice.choice([None, 0, 1, 2]))
            self.reopened.append(history)

    def revise(self, _, text):
        edit_segment(OPERATOR, self.project, self._any_segment(), text)

    def beat(self, *_):
        manage_tasks()
        tally_revisions()
        book()

    def _any_segment(self):
        return self.dice.choice(self.dataset.segments.order_by("position"))

    def owed(self):
        """By member and kind, the rounds of which their devices heard that they were accepted."""
        done = {
            (str(member), Kind.of(self.rounds.get(each.assignment, 0)), each.assignment or each.id)
            for member, actions in self.sent.items()
            for each in actions
            if each.type != "skip" and self.outcomes[each] == Outcome.ACCEPTED
        }
        return Counter((name, kind) for name, kind, _ in done)


@pytest.mark.parametrize(("seed", "workflow"), list(enumerate([*OPTIONS] * SEEDS)))
def test_no_text_is_lost_or_counted_twice(in_scope, organization, clock, seed, workflow):
    campaign = RandomCampaign(seed, workflow)
    for turn in range(120):
        clock.advance(seconds=campaign.dice.choice([1, 1, 61, 61, 86_400]))
        campaign.move(turn)
    campaign.project.dataset.refresh_from_db()
    histories = [each.history for each in all_versions(campaign.project)]
    check_texts(campaign)
    check_histories(campaign, histories + campaign.reopened)
    check_reports(campaign, organization, histories)
    check_pay(campaign)
    assert [finding for finding in examine() if finding.faults] == []


def check_texts(campaign):
    typed = Counter(
        (outcome.status, each.text)
        for each, outcome in campaign.outcomes.items()
        if each.type != "skip" and outcome != Outcome.NOT_YOUR_PROJECT
    )
    stored = Counter(("accepted", each.text) for each in Revision.objects.filter(origin="work"))
    stored.update(("kept", each.text) for each in Suggestion.objects.all())
    assert stored == typed


def check_histories(campaign, histories):
    for history in histories:
        for n, step in enumerate(history):
            # Only a peer comes back, and only to judge a text newer than the one they approved.
            for m in (m for m in range(n) if history[m].member_id == step.member_id != NOBODY):
                assert campaign.project.workflow == "peer"
                assert not history[m].wrote
                assert any(between.wrote for between in history[m:n])
        assert all(campaign.rules.next_round(history[:n]) == n for n in range(len(history)))
    steps = sum(step.member_id != NOBODY for history in histories for step in history)
    assert campaign.owed().total() == steps > SEGMENTS


def check_reports(campaign, organization, histories):
    counted = Counter()
    for row in work(organization):
        counted[row.username, row.kind] += row.segments
    assert counted == campaign.owed()
    (progress,) = status([campaign.project])
    due = Counter(map(campaign.rules.next_round, histories))
    assert progress.finished == due[None]
    assert [each.waiting + each.leased for each in progress.rounds] == [
        due[n] for n in range(campaign.rules.reviews + 1)
    ]


def check_pay(campaign):
    """Removed members and reopened rounds are paid too."""
    book()
    balance = Counter()
    for (name, kind), count in campaign.owed().items():
        balance[name] += RATES[kind] * count
    for month in sorted(Accounts().months()):
        close_month(OPERATOR, month)
        for payslip in Accounts().payslips(month):
            balance[str(payslip.member)] -= payslip.totals["USD"]
    assert not any(balance.values())
