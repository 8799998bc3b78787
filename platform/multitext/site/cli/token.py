import click

from multitext.organizations.actions.tokens import create_token, revoke_token
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.queries import member_named, token_numbered, working_tokens
from multitext.site.cli.arguments import enter, json_option
from multitext.site.cli.printing import print_records, say

token = click.Group("token")


@token.command()
@click.argument("org")
@click.argument("username")
@click.option("--name", default="", help="What the token is for.")
def create(org: str, username: str, name: str) -> None:
    """Print a new API token. It cannot be shown again."""
    enter(org)
    _, secret = create_token(OPERATOR, member_named(username), name=name)
    click.echo(secret)


@token.command("list")
@click.argument("org")
@json_option
def show(org: str, as_json: bool) -> None:
    """List the tokens that work."""
    enter(org)
    tokens = working_tokens().order_by("pk")
    records = [
        {"id": each.pk, "username": str(each.member), "name": each.name, "prefix": each.prefix}
        for each in tokens
    ]
    print_records(records, as_json=as_json)


@token.command()
@click.argument("org")
@click.argument("token_id", metavar="ID", type=int)
def revoke(org: str, token_id: int) -> None:
    """Revoke the token with an id from `token list`."""
    enter(org)
    found = token_numbered(token_id)
    revoke_token(OPERATOR, found)
    say(f"Revoked the token {found}")
