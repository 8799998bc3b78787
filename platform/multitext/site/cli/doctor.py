import click

from multitext.organizations.moment import one_moment
from multitext.site.cli.arguments import json_option
from multitext.site.cli.printing import print_json, say
from multitext.site.data.database import migrate
from multitext.site.data.emptiness import IS_EMPTY, site_is_empty
from multitext.site.doctor import examine


@click.command()
@json_option
def doctor(as_json: bool) -> None:
    migrate()
    if site_is_empty():
        say(IS_EMPTY)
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
