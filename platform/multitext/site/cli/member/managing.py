"""Add, change and list members."""

from typing import Any

import click
from django.db import transaction

from multitext.organizations import queries
from multitext.organizations.actions import members
from multitext.organizations.actions.accounts import describe_account
from multitext.organizations.models import SKILLS, Member
from multitext.organizations.permissions import OPERATOR
from multitext.site.cli.arguments import enter, given, json_option
from multitext.site.cli.member._options import role_option, skill_options, skills_among
from multitext.site.cli.printing import print_records, say


@click.command()
@click.argument("org")
@click.argument("username")
@role_option
@click.option("--name", help="Their full name.")
@click.option("--email", help="Their address, if they have one.")
@skill_options
def add(
    org: str,
    username: str,
    role: str | None,
    name: str | None,
    email: str | None,
    language: str | None,
    **options: Any,
) -> None:
    """Add a member, and the user if need be. Run it again to add or change a language."""
    skills = skills_among(language, **options)
    enter(org)
    with transaction.atomic():
        found = queries.find_member(username)
        account, standing = (
            given({"name": name or None, "email": email or None}),
            given({"role": role}),
        )
        added = found or members.add_member(OPERATOR, username, **account, **standing)
        if found:
            describe_account(found.user, **account)
            members.change_member(OPERATOR, found, **standing)
        if language:
            members.qualify(OPERATOR, added, language, **skills)
    say(f"{'Changed' if found else 'Added'} {username} ({added.role}).")
    places = [each.organization.slug for each in queries.memberships_of(added.user)]
    if others := [slug for slug in places if slug != org]:
        say(f"This is the same account as in {', '.join(others)}.")
    if not added.is_active:
        say(f"They are deactivated. To undo that: multitext member set {org} {username} --active")
    elif not added.user.has_usable_password():
        say(f"For a link at which they choose a password: multitext user link {username}")


@click.command("set")
@click.argument("org")
@click.argument("username")
@role_option
@click.option("--active/--inactive", "is_active", default=None)
@click.option("--away/--back", "is_away", default=None)
@click.option("--volunteer/--no-volunteer", "is_volunteer", default=None)
@click.option("--translation-limit", type=int, help="How many translations they may hold.")
@click.option("--review-limit", type=int, help="How many reviews they may hold.")
@click.option("--drop-language", metavar="LANG", help="Take them off a target language.")
def change(org: str, username: str, drop_language: str | None, **changes: Any) -> None:
    """Change a member's role, presence or limits. What they may no longer hold is freed."""
    enter(org)
    with transaction.atomic():
        found = queries.member_named(username)
        members.change_member(OPERATOR, found, **given(changes))
        if drop_language:
            members.disqualify(OPERATOR, queries.qualification_of(found, drop_language))
    say(f"Changed {username}.")


@click.command("list")
@click.argument("org")
@json_option
def show(org: str, as_json: bool) -> None:
    """List the members, with a row for each of their target languages."""
    enter(org)
    print_records([row for each in queries.members() for row in _rows(each)], as_json=as_json)


def _rows(each: Member) -> list[dict[str, object]]:
    person = {"username": str(each), "role": each.role, "active": each.is_active}
    languages: list[object] = [*each.qualifications.all()]
    return [
        {**person, "away": each.is_away, **{name: getattr(skills, name, None) for name in SKILLS}}
        for skills in languages or [None]
    ]
