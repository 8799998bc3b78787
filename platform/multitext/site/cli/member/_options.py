"""What a member does, as options."""

from typing import Any

import click

from multitext.organizations.models import MAX_LEVEL, Role
from multitext.site.cli.arguments import given
from multitext.site.cli.stacking import stacked

role_option = click.option("--role", type=click.Choice(Role.values))
skill_options = stacked(
    click.option("--language", metavar="LANG", help="The target language that the rest apply to."),
    click.option("--verifier-level", type=click.IntRange(0, MAX_LEVEL)),
    click.option("--translate/--no-translate", "translates", default=None),
    click.option("--sources", metavar="LANG,LANG", help="The languages to show, best first."),
)


def skills_among(language: str | None, sources: str | None, **skills: Any) -> Any:
    if sources is not None:
        skills["sources"] = [code for code in sources.split(",") if code.strip()]
    if given(skills) and not language:
        raise click.UsageError("Say with --language which target language those options are for.")
    return given(skills)
