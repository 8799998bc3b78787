import click

from multitext.errors import RefusalError
from multitext.organizations.moment import one_moment
from multitext.site.cli.arguments import json_option
from multitext.site.cli.printing import print_json
from multitext.site.data.database import migrate
from multitext.site.data.schema import applied_migrations
from multitext.site.doctor import examine


@click.command()
@json_option
def doctor(as_json: bool) -> None:
    if not applied_migrations():  # a new, empty site would pass, and `backup` would then save it
        raise RefusalError("There is no site to examine. Check MULTITEXT_HOME and DATABASE_URL.")
    migrate()
    with one_moment():
        findings = examine()
    if as_json:
        print_json([finding._asdict() for finding in findings])
    else:
        for finding in findings:
            click.echo(f"{'FAILED' if finding.faults else 'ok':7}{finding.rule}")
            for fault in finding.faults:
                click.echo(f"{'':9}{fault}")
    if any(finding.faults for finding in findings):
        raise SystemExit(1)
