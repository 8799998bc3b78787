import click

from multitext.accounts.actions import appoint_operator
from multitext.accounts.queries import user_named
from multitext.organizations.actions.accounts import (
    issue_password_link,
    remove_second_factor,
    set_account_password,
)
from multitext.site.cli.printing import print_link, say
from multitext.site.data.database import migrate

user = click.Group("user")


@user.command()
@click.argument("username")
def link(username: str) -> None:
    """Print a link at which a user chooses a password. It works once, for a week.

    MULTITEXT_URL gives the address of the site.
    """
    migrate()
    print_link(issue_password_link(user_named(username)))


@user.command()
@click.argument("username")
def password(username: str) -> None:
    """Ask for a user's new password, and set it."""
    migrate()
    found = user_named(username)
    typed = click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True)
    set_account_password(found, typed)
    say(f"Set the password of {username}.")


@user.command()
@click.argument("username")
def operator(username: str) -> None:
    """Make a user, new or not, a site operator, who can see and change everything."""
    migrate()
    appointed = appoint_operator(username)
    say(f"{username} is a site operator.")
    if not appointed.has_usable_password():
        say(f"To give them a password: multitext user password {username}")


@user.command("reset-two-factor")
@click.argument("username")
def reset_two_factor(username: str) -> None:
    """Remove a user's authenticator app and recovery codes, when both are lost."""
    migrate()
    remove_second_factor(user_named(username))
    say(f"{username} has no second factor now.")
