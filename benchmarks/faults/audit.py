"""Hold what the phones were told against what the site has. Each check yields its problems."""

import json
from collections import Counter, defaultdict
from datetime import UTC, datetime
from decimal import Decimal

from benchmarks.population import ORG, SOURCES

PER_WORD, PER_REVIEW = Decimal("0.08"), Decimal("0.25")  # as `benchmarks.populating` sets them


def copies(submission, texts):
    return len(texts.get(submission.key, ()))


def miscounted(submissions, texts):
    for each in submissions:
        if (count := copies(each, texts)) != 1:
            yield f"{each.username}'s text for {each.lease['id']} is stored {count} times"


def refused(submissions):
    """Every member held their lease, so none had cause to be turned away."""
    for each in submissions:
        if each.status != "accepted":
            yield f"{each.username}'s text for {each.lease['id']} was {each.status}"


def unsent(submissions, texts):
    told, team = {each.key for each in submissions}, {each.username for each in submissions}
    for assignment, username, _ in texts.keys() - told:
        if username in team:
            yield f"{username} has a text for {assignment} that no phone was told of"


def misdated(submissions, texts):
    for each in submissions:
        if any(not each.sent_at - 1 < at < each.answered_at + 1 for at in texts.get(each.key, ())):
            yield f"{each.username}'s text for {each.lease['id']} is misdated"


def shared_rounds(diaries):
    """No lease expires or is given back during a run, so no round may ever change hands."""
    holders = defaultdict(set)
    for diary in diaries:
        for lease in diary.leases.values():
            holders[lease["segment"], lease["round"]].add(diary.username)
    for (segment, round), names in holders.items():
        if len(names) > 1:
            yield f"Round {round} of segment {segment} was held by {sorted(names)}"


def earned(submissions):
    sums = Counter()
    for each in submissions:
        [source] = (s["text"] for s in each.lease["sources"] if s["language"] == SOURCES[0])
        sums[each.username] += PER_REVIEW if each.lease["round"] else PER_WORD * len(source.split())
    return sums


def payroll(cluster, submissions):
    instants = (at for each in submissions for at in (each.sent_at, each.answered_at))
    sums = Counter()
    for month in {f"{datetime.fromtimestamp(at, UTC):%Y-%m}" for at in instants}:
        for row in cluster.json("payroll", ORG, "--month", month):
            sums[row["username"]] += Decimal(row["amount"])
    return sums


def mispaid(submissions, paid):
    for username, amount in earned(submissions).items():
        if paid[username] != amount:
            yield f"{username} has earned {amount}, and is owed {paid[username]}"


def doctors_faults(cluster):
    done = cluster.attempt("doctor", "--json")
    if done.returncode:
        findings = [each for each in json.loads(done.stdout or "[]") if each["faults"]]
        yield f"doctor exits with {done.returncode}: {findings or done.stderr}"
