from datetime import datetime
from decimal import Decimal, InvalidOperation
from typing import Any

import click

from multitext.organizations.permissions import OPERATOR
from multitext.organizations.queries import member_named
from multitext.payroll import queries
from multitext.payroll.actions.rates import count_words_in, delete_rate, set_rate
from multitext.payroll.models import Per
from multitext.payroll.money import exact
from multitext.payroll.sources import Sources
from multitext.site.cli.arguments import enter, enter_path, json_option, project_argument
from multitext.site.cli.printing import print_records, say
from multitext.workflows.queries import project_named
from multitext.workflows.sync.messages import Kind

rate = click.Group("rate")


def number(text: str) -> Decimal:
    try:
        return Decimal(text)
    except InvalidOperation:
        raise click.BadParameter(f"{text!r} is not a number. Write it like 0.05.") from None


@rate.command("set")
@click.argument("org")
@click.option("--kind", required=True, type=click.Choice([kind.value for kind in Kind]))
@click.option("--per", required=True, type=click.Choice(Per.values))
@click.option("--amount", required=True, metavar="NUMBER", type=number)
@click.option("--currency", required=True, metavar="CODE", help="Such as GNF or USD.")
@click.option("--round", type=int, help="Only for this review round.")
@click.option("--project", help="Only for this project.")
@click.option("--member", metavar="USERNAME", help="Only for this member.")
@click.option("--start", type=click.DateTime(["%Y-%m-%d"]), help="In the organization's time zone.")
def set_(
    org: str, project: str | None, member: str | None, start: datetime | None, **terms: Any
) -> None:
    """Set a rate. Without --start it applies from now, and the first of a kind to open months."""
    enter(org)
    found = set_rate(
        OPERATOR,
        project=None if project is None else project_named(project),
        member=None if member is None else member_named(member),
        start=start.date() if start else None,
        **terms,
    )
    say(f"Set rate {found.pk}: {found}.")


@rate.command("list")
@click.argument("org")
@json_option
def list_(org: str, as_json: bool) -> None:
    """List the rates. A member's wins over a project's, that over a round's, then the latest."""
    enter(org)
    records = [
        {
            "id": each.pk,
            "kind": each.kind,
            "round": each.round,
            "project": each.project and each.project.slug,
            "member": each.member and str(each.member),
            "per": each.per,
            "amount": exact(each.amount, each.currency),
            "currency": each.currency,
            "starts_at": each.starts_at,
        }
        for each in queries.rates().order_by("pk")
    ]
    print_records(records, as_json=as_json)


@rate.command()
@click.argument("org")
@click.argument("id", type=int)
def delete(org: str, id: int) -> None:
    """Delete a rate, as if it had never been set."""
    enter(org)
    delete_rate(OPERATOR, queries.numbered(queries.rates(), id))


@rate.command()
@project_argument
@click.argument("code", metavar="[LANGUAGE]", required=False)
def language(path: str, code: str | None) -> None:
    """Show or choose the language in which a project's source words are counted."""
    project = project_named(enter_path(path))
    if code:
        count_words_in(OPERATOR, project, code)
    click.echo(Sources().bases[project.pk].language)
