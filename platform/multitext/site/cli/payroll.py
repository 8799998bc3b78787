from pathlib import Path

import click

from multitext.errors import RefusalError
from multitext.organizations.permissions import OPERATOR
from multitext.payroll import exports, queries
from multitext.payroll.actions.booking import book
from multitext.payroll.actions.closing import close_month, mark_paid
from multitext.payroll.months import Calendar, parse_month
from multitext.payroll.sheets import SHEETS, sheet_of
from multitext.site.cli.arguments import enter, json_option
from multitext.site.cli.printing import print_records, say


@click.command()
@click.argument("org")
@click.option("--month", "name", metavar="YYYY-MM", help="By default, the current one.")
@click.option("--close", is_flag=True, help="Close the month first. This cannot be undone.")
@click.option("--mark-paid", "pay", is_flag=True, help="Mark all its closed statements as paid.")
@click.option("--sheet", type=click.Choice(list(SHEETS)), default="totals", show_default=True)
@click.option("--output", type=click.Path(path_type=Path), help="Write a .csv or .xlsx file.")
@json_option
def payroll(
    org: str,
    name: str | None,
    close: bool,
    pay: bool,
    sheet: str,
    output: Path | None,
    as_json: bool,
) -> None:
    """What each member has earned in a month: a row per member and currency."""
    if (close or pay) and not name:
        raise click.UsageError("Name the month with --month.")
    format = output.suffix.lower()[1:] if output else ""
    if output and (format not in exports.FORMATS or output.is_dir() or not output.parent.is_dir()):
        raise click.UsageError("The output must be a .csv or .xlsx file, in a folder that exists.")
    enter(org)
    month = parse_month(name) if name else Calendar().current
    book()
    if close:
        close_month(OPERATOR, month)
    if pay:
        if not Calendar().is_closed(month):
            raise RefusalError(f"{name} is open. Close it first, with --close.")
        mark_paid(OPERATOR, queries.statements_of(month))
    header, rows = sheet_of(sheet, month)
    if output:
        output.write_bytes(exports.content(header, rows, format))
        say(f"Wrote {output}.")
    else:
        records = [dict(zip(header, row, strict=True)) for row in rows]
        print_records(records, as_json=as_json)
