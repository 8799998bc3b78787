"""Show what files hold, and what they would change, before they are stored."""

from collections.abc import Mapping
from typing import Any

import click

from multitext.languages.wording import counted
from multitext.site.cli.files import warn
from multitext.site.cli.printing import print_json, print_records

SHOWN_LANGUAGES = 3
SHOWN_LENGTH = 40


def print_preview(found: Mapping[str, Any], *, as_json: bool = False) -> None:
    warn(found["warnings"])
    if as_json:
        print_json(found)
        return
    click.echo(f"{counted(found['segments'], 'segment')}, read as {found['format']}.")
    if found["metadata"]:
        click.echo(f"Metadata: {', '.join(found['metadata'])}")
    _print_table(found["languages"])
    codes = [language["code"] for language in found["languages"]][:SHOWN_LANGUAGES]
    _print_table(
        [
            {
                "id": row["id"],
                **{c: t[:SHOWN_LENGTH] for c, t in zip(codes, row["texts"], strict=False)},
            }
            for row in found["rows"]
        ]
    )
    if "changes" in found:
        _print_changes(found["changes"])


def _print_changes(changes: Mapping[str, Any]) -> None:
    counts = ", ".join(f"{count:,} {kind}" for kind, count in changes["counts"].items() if count)
    click.echo(f"\nVersion {changes['version']}, matched by {changes['matched_by']}:")
    click.echo(counts or "No segment changes.")
    if changes["kept_languages"]:
        click.echo(
            f"Not in the files, and left as they are: {', '.join(changes['kept_languages'])}"
        )
    _print_table(
        [
            {
                "change": each["kind"],
                "old_id": each["old_key"],
                "new_id": each["new_key"],
                **{side: " | ".join(each[side].values()) for side in ("before", "after")},
            }
            for each in changes["examples"]
        ]
    )
    _print_table(changes["work"])


def _print_table(records: list[dict[str, object]]) -> None:
    if records:
        click.echo()
        print_records(records)
