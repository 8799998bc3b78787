"""What several of these commands take and print."""

from collections.abc import Mapping, Sequence
from typing import Any

import click

from multitext.engines.material import Direction
from multitext.engines.tables import described
from multitext.experiments import queries
from multitext.experiments.models import Experiment
from multitext.languages.codes import parse_code
from multitext.site.cli.arguments import enter_path
from multitext.site.cli.following import follow
from multitext.site.cli.printing import print_records, say

path_argument = click.argument("path", metavar="ORG/EXPERIMENT")


def direction_of(codes: Sequence[str]) -> Direction:
    return Direction(*map(parse_code, codes))


def named(path: str) -> Experiment:
    return queries.experiment_named(enter_path(path))


def see_through(found: Experiment, *, detach: bool) -> None:
    if detach:
        say(f"Follow it with: multitext experiment show {found.organization.slug}/{found}")
    else:
        follow(found.job)
        found.refresh_from_db()
        print_results(found)


def print_results(found: Experiment) -> None:
    for records in filter(None, (found.counts, [record_of(each) for each in found.scores])):
        print_records(records)


def record_of(scores: Mapping[str, Any]) -> dict[str, object]:
    record = {name: scores[name] for name in ("source", "target", "use", "length_ratio")}
    record |= {name: described(scores, name) for name in scores["intervals"]}
    return record | {"unrelated": [f"{v:.2f} {k}" for k, v in scores["unrelated"].items()]}
