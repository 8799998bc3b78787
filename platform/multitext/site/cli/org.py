from pathlib import Path

import click

from multitext.archives.actions import save_archive
from multitext.organizations.actions.organizations import change_organization, create_organization
from multitext.organizations.models import Organization
from multitext.organizations.permissions import OPERATOR
from multitext.site.cli.arguments import enter, enter_path, given, json_option, project_argument
from multitext.site.cli.printing import print_link, print_records, say
from multitext.site.data.database import migrate
from multitext.volunteers.actions import close_to_volunteers, open_to_volunteers
from multitext.workflows.queries import project_named

org = click.Group("org")
name_option = click.option("--name", help="The name that pages show.")
time_zone_option = click.option(
    "--time-zone", help="Such as Africa/Conakry. Decides the month in which work is counted."
)


@org.command()
@click.argument("slug", metavar="ORG")
@name_option
@time_zone_option
def create(slug: str, **settings: str | None) -> None:
    """Create an organization."""
    migrate()
    create_organization(slug, **given(settings))
    say(f"Created the organization {slug}.")


@org.command("set")
@click.argument("slug", metavar="ORG")
@name_option
@time_zone_option
def change(slug: str, **changes: str | None) -> None:
    """Change an organization's settings."""
    change_organization(OPERATOR, enter(slug), **given(changes))
    say(f"Changed the organization {slug}.")


@org.command()
@click.argument("slug", metavar="ORG")
@click.option("--output", required=True, type=click.Path(dir_okay=False, path_type=Path))
def export(slug: str, output: Path) -> None:
    """Write all of an organization's data to a zip file."""
    enter(slug)
    save_archive(OPERATOR, output)
    say(f"Wrote {output}.")


@org.command()
@project_argument
@click.option("--verifier-level", type=int, help="The level at which volunteers start.")
@click.option("--revoke", is_flag=True, help="End the link. Those who have joined stay.")
def volunteers(path: str, verifier_level: int | None, revoke: bool) -> None:
    """Open a project to volunteers, and print its join link."""
    project = project_named(enter_path(path))
    if revoke:
        close_to_volunteers(OPERATOR, project)
        say(f"{path} takes no new volunteers.")
    else:
        print_link(open_to_volunteers(OPERATOR, project, verifier_level=verifier_level).url)


@org.command("list")
@json_option
def show(as_json: bool) -> None:
    """List the organizations."""
    migrate()
    print_records(list(Organization.objects.values("slug", "name", "time_zone")), as_json=as_json)
