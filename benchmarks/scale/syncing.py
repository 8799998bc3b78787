"""A sync on the large site against one on a small site, in turns, so that both meet one machine."""

import statistics
from tempfile import TemporaryDirectory

from benchmarks.cluster import Cluster
from benchmarks.crowd import Phone
from benchmarks.population import DISTINCT
from benchmarks.printing import duration, print_table
from benchmarks.scale.plans import MAX_RATIO

WARM_UP, SAMPLES = 10, 150


def run(large, logins, plan):
    large.launch()
    with TemporaryDirectory(prefix="multitext-scale-") as folder, Cluster(folder) as small:
        few = small.populate(segments=DISTINCT, team=4)
        small.launch(webs=1, background=False)
        touched = f"Review, by a member who has translated {plan.hosted['touched']:,} of them"
        cases = [
            ("Translate", "member-1", "member-1"),
            ("Review", "member-0", "member-0"),
            (touched, "member-0", "veteran"),
        ]
        rows = []
        for name, at_small, at_large in cases:
            phones = [_phone(small, few, at_small), _phone(large, logins, at_large)]
            base, grown = _medians(phones, reviews=name != "Translate")
            rows.append([name, duration(base), duration(grown), f"{grown / base:.2f}"])
            if plan.is_timed and grown > MAX_RATIO * base:
                yield f"{name}: {grown / base:.1f} times as long as at {DISTINCT:,} segments"
    sizes = [f"{DISTINCT:,} segments", f"{plan.hosted['segments']:,} segments"]
    print_table(["Submit one and get the next", *sizes, "Ratio"], rows)


def _phone(cluster, logins, username):
    return Phone(next(each for each in logins if each.username == username), cluster.urls[:1])


def _medians(phones, *, reviews):
    for _ in range(WARM_UP + SAMPLES):
        for phone in phones:
            assert not phone.leases or reviews == any(each["round"] for each in phone.leases)
            phone.write()
            assert phone.sync(), phone.attempts[-1]
    return [statistics.median(a.seconds for a in phone.attempts[WARM_UP:]) for phone in phones]
