from dataclasses import asdict

import click

from multitext.reports import analysis, queries
from multitext.reports.dashboard import dashboard
from multitext.site.cli.arguments import enter, enter_path, json_option, project_argument
from multitext.site.cli.printing import print_json, print_records
from multitext.workflows.queries import project_named, projects

report = click.Group("report")


@report.command()
@click.argument("path", metavar="ORG[/PROJECT]")
@json_option
def status(path: str, as_json: bool) -> None:
    """How many segments wait, are leased and were submitted, and why work cannot move."""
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
        for holdup in each.holdups:
            click.echo(f"{holdup.message} {holdup.remedy} {', '.join(holdup.members)}".rstrip())
        print_records([asdict(round) for round in each.rounds])
        click.echo()


@report.command()
@project_argument
@json_option
def edits(path: str, as_json: bool) -> None:
    """How many segments each review round changed, and by how many characters."""
    found = asdict(analysis.edits(project_named(enter_path(path))))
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


@report.command()
@project_argument
@json_option
def pace(path: str, as_json: bool) -> None:
    """Submissions a day, those that remain, and the expected finish."""
    found = asdict(dashboard(project_named(enter_path(path))).pace)
    if as_json:
        print_json(found)
    else:
        print_records([{name: found[name] for name in ("per_day", "remaining", "expected_finish")}])


@report.command()
@project_argument
@json_option
def changes(path: str, as_json: bool) -> None:
    """How much review changed: token divergence, BLEU, TER, WER, CER and error types."""
    findings = asdict(analysis.analyse(project_named(enter_path(path))))
    if as_json:
        print_json({**findings["changes"], "error_types": findings["error_types"]})
        return
    print_records([{"measure": name, "value": each} for name, each in findings["changes"].items()])
    if findings["error_types"]:
        print_records(findings["error_types"])


@report.command()
@project_argument
@json_option
def members(path: str, as_json: bool) -> None:
    """Each member's volume, how review changed their texts, and signs of rubber-stamping."""
    records = analysis.members(project_named(enter_path(path)))
    print_records([asdict(record) for record in records], as_json=as_json)
