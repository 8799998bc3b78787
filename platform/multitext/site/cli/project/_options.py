"""A project's settings, as options."""

import re
from typing import Any

import click

from multitext.site.cli.arguments import (
    given,
)
from multitext.site.cli.stacking import stacked
from multitext.workflows.models import Project


class Positions(click.ParamType[dict[str, int | None]]):
    name = "FIRST-LAST"

    def convert(self, value: str, *args: Any) -> dict[str, int | None]:
        if not (match := re.fullmatch(r"(\d{1,9})-(\d{1,9})?", value)):
            self.fail(f"{value!r} is not a range. Write it like 1-1000, or 1001- for the rest.")
        last = int(match[2]) if match[2] else None
        return {"first_position": int(match[1]), "last_position": last}


def settings_among(options: dict[str, Any]) -> Any:
    segments = options.pop("segments") or {}
    return given(options) | segments


settings_options = stacked(
    click.option("--name", help="The name that pages show."),
    click.option("--guidelines", metavar="TEXT", help="What members read beside each segment."),
    click.option("--priority", type=int, help="Higher priorities go out first. Default: 0."),
    click.option(
        "--lease",
        "lease_seconds",
        type=int,
        metavar="SECONDS",
        help="How long a member may hold an assignment. Default: 24 hours.",
    ),
    click.option(
        "--grace",
        "grace_seconds",
        type=int,
        metavar="SECONDS",
        help="How long a submission stays its author's to amend. Default: 120.",
    ),
    click.option(
        "--members-may-return/--no-members-may-return",
        default=None,
        help="For teams of fewer than four: let a member work on a segment again.",
    ),
    click.option(
        "--state",
        type=click.Choice(Project.State.values),
        help="Only an active project hands out work.",
    ),
    click.option(
        "--segments",
        type=Positions(),
        help="Hand out only these, counted from 1. `1-` is all of them.",
    ),
    click.option(
        "--spot-check",
        "spot_check_percent",
        type=int,
        metavar="PERCENT",
        help="Correction: the share that a senior reviewer checks. Default: 10.",
    ),
    click.option(
        "--pairs/--no-pairs",
        "accepts_pairs",
        default=None,
        help="Peer validation: let members add pairs of their own. Default: yes.",
    ),
)
