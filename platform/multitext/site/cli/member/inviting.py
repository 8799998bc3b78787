"""Make, list and revoke invitations."""

from typing import Any

import click
from django.conf import settings

from multitext.organizations import queries
from multitext.organizations.actions import invitations
from multitext.organizations.permissions import OPERATOR
from multitext.site.cli.arguments import enter, given, json_option
from multitext.site.cli.member._options import role_option, skill_options, skills_among
from multitext.site.cli.printing import print_link, print_records, say


@click.command()
@click.argument("org")
@role_option
@click.option("--label", help="Whom it is for.")
@click.option("--email", help="Also send the link to this address.")
@click.option("--email-language", type=click.Choice(list(dict(settings.LANGUAGES))))
@click.option("--places", type=int, help="How many translators can join through it.")
@click.option("--days", type=int, help=f"How long it lasts.  [default: {invitations.DEFAULT_DAYS}]")
@skill_options
def invite(
    org: str,
    language: str | None,
    sources: str | None,
    verifier_level: int | None,
    translates: bool | None,
    **offer: Any,
) -> None:
    """Print a link at which someone joins, with a new account or their own."""
    skills = skills_among(language, sources, verifier_level=verifier_level, translates=translates)
    enter(org)
    qualifications = [{"language": language, **skills}] if language else []
    print_link(invitations.invite(OPERATOR, qualifications=qualifications, **given(offer))[1])


@click.command("invitations")
@click.argument("org")
@json_option
def show_invitations(org: str, as_json: bool) -> None:
    """List the invitations that can still be accepted."""
    enter(org)
    fields = ("id", "label", "email", "role", "places", "expires_at")
    print_records(list(queries.open_invitations().order_by("pk").values(*fields)), as_json=as_json)


@click.command()
@click.argument("org")
@click.argument("invitation_id", metavar="ID", type=int)
def uninvite(org: str, invitation_id: int) -> None:
    """Revoke the invitation with an id from `member invitations`."""
    enter(org)
    invitations.revoke_invitation(OPERATOR, queries.invitation_numbered(invitation_id))
    say(f"Revoked the invitation {invitation_id}.")
