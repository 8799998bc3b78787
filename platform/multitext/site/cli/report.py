from dataclasses import asdict

import click

from multitext.reports import queries
from multitext.site.cli.arguments import enter, enter_path, json_option
from multitext.site.cli.printing import print_json, print_records
from multitext.workflows.queries import project_named, projects

report = click.Group("report")


@report.command()
@click.argument("path", metavar="ORG[/PROJECT]")
@json_option
def status(path: str, as_json: bool) -> None:
    """How many segments wait, are leased and were submitted, by project and round."""
    if "/" in path:
        chosen = [project_named(enter_path(path))]
    else:
        enter(path)
        chosen = list(projects())
    statuses = queries.status(chosen)
    if as_json or not statuses:
        print_records([asdict(each) for each in statuses], as_json=as_json)
        return
    for each in statuses:
        click.echo(f"{each.project} ({each.target}): {each.finished} of {each.segments} finished")
        if each.without_source:
            click.echo(f"{each.without_source} have no source text.")
        if each.stuck:
            click.echo(
                f"{each.stuck} wait for a round that nobody on the team may take. Add a member, "
                "raise a level, or set --members-may-return."
            )
        print_records([asdict(round) for round in each.rounds])
        click.echo()


@report.command()
@click.argument("path", metavar="ORG/PROJECT")
@json_option
def edits(path: str, as_json: bool) -> None:
    """How many segments each review round changed, and by how many characters."""
    found = asdict(queries.edits(project_named(enter_path(path))))
    if as_json:
        print_json(found)
    else:
        print_records(found["rounds"])


@report.command()
@click.argument("org")
@click.option("--month", metavar="YYYY-MM", help="Only this month.")
@json_option
def work(org: str, month: str | None, as_json: bool) -> None:
    """Translations and reviews by month, project and member."""
    print_records([asdict(row) for row in queries.work(enter(org), month=month)], as_json=as_json)
