"""A crowd at work. Afterwards, all that was acknowledged must be stored exactly once."""

import json
import statistics
import time
from collections import Counter

from benchmarks.crowd import Crowd
from benchmarks.population import NKO, ORG, SOURCES, TARGET, sentences
from benchmarks.printing import duration, print_table
from benchmarks.scale.plans import MAX_P95

LANGUAGES = 41  # as many as NLLB-Seed has


def hosted(cluster, logins, plan):
    cluster.launch()
    yield from _hold("PostgreSQL", cluster, logins, plan, lambda: time.sleep(plan.seconds))


def embedded(cluster, logins, plan):
    lines = "\n".join(sentences(plan.imported_lines)) + "\n"
    codes = [f"q{chr(97 + n // 26)}{chr(97 + n % 26)}_Latn" for n in range(LANGUAGES)]
    files = [_written(cluster, code, lines) for code in codes]
    count, source = min(plan.imported_lines, 6_000), SOURCES[0]
    pairs = {source: sentences(count, seed=1), TARGET: sentences(count, NKO, seed=1)}
    training = [_written(cluster, code, "\n".join(each)) for code, each in pairs.items()]
    cluster.run("dataset", "import", f"{ORG}/pairs", *training)
    cluster.launch()
    options = ["--direction", source, TARGET, "--train", "dataset:pairs", "--recipe", plan.recipe]
    cluster.run("experiment", "start", f"{ORG}/model", *options, "--detach")

    def keep_importing():
        end, count = time.monotonic() + plan.seconds, 0
        while time.monotonic() < end:
            cluster.run("dataset", "import", f"{ORG}/import-{(count := count + 1)}", *files)

    yield from _hold("Embedded", cluster, logins, plan, keep_importing)
    [experiment] = cluster.json("experiment", "list", ORG)
    if experiment["error"] or (plan.is_timed and experiment["state"] != "running"):
        yield f"The training job did not run throughout: {experiment}"


def _written(cluster, name, text):
    (path := cluster.folder / name).write_text(text, encoding="utf-8")
    return path


def _hold(name, cluster, logins, plan, meanwhile):
    team = [each for each in logins if each.org == ORG and each.username.startswith("member-")]
    with Crowd(team[1:], cluster.urls, plan.interval) as crowd:
        start, before = time.monotonic(), cluster.cpu_seconds()
        meanwhile()
        length, after = time.monotonic() - start, cluster.cpu_seconds()
    times = [each.seconds for each in crowd.attempts]
    faults = Counter(each.fault for each in crowd.attempts if each.fault)
    median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    figures = {
        "Members": len(crowd.phones),
        "Syncs": f"{len(times):,} in {length:.0f} s",
        "Errors": faults.total(),
        "Median": duration(median),
        "p95": duration(p95),
        "Slowest": duration(max(times)),
    }
    used = {name: (after[name] - before[name]) / length for name in after}
    figures["Cores used"] = ", ".join(f"{name} {cores:.2f}" for name, cores in used.items())
    print_table([name, ""], [[label, str(value)] for label, value in figures.items()])
    if faults:
        yield f"{name}: errors {dict(faults)}"
    if plan.is_timed and p95 > MAX_P95:
        yield f"{name}: p95 is {duration(p95)}"
    yield from (f"{name}: {each}" for each in discrepancies(cluster, crowd))


def discrepancies(cluster, crowd):
    """Between what the crowd was told and what the database holds."""
    if unsent := sum(len(phone.outbox) for phone in crowd.phones):
        yield f"{unsent} submissions were never answered"
    if not crowd.answered:
        yield "nobody had work to submit"
    told = [[each["assignment"], each["text"], result["status"]] for each, result in crowd.answered]
    path = _written(cluster, "told.json", json.dumps(told))
    yield from json.loads(cluster.run_module("benchmarks.scale.inside", "compare", path))
