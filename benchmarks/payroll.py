"""Time booking, the pay pages and closing, in the home that `benchmarks.seeding` has filled.

It sets rates and closes months there.
"""

from datetime import timedelta
from decimal import Decimal
from functools import partial

import click

from benchmarks.seeding import ORG
from benchmarks.sites import start_django
from benchmarks.timing import report_page, reported


def time_pages(paths, user):
    from django.test import Client

    (client := Client()).force_login(user)
    for path in paths:
        report_page(client, f"/orgs/{ORG}/{path}")


@click.command(help=__doc__)
def main():
    start_django()
    from multitext.organizations.permissions import OPERATOR
    from multitext.organizations.queries import member_named, organization_named
    from multitext.organizations.scopes import scope
    from multitext.payroll.accounts import Accounts
    from multitext.payroll.actions.booking import book
    from multitext.payroll.actions.closing import close_month
    from multitext.payroll.actions.rates import set_rate

    def backdate(month):
        set_rate(OPERATOR, "review", "segment", Decimal(2000), "GNF", start=month + timedelta(14))
        book()

    with scope(organization_named(ORG).pk):
        reported("Book all work at once", book)
        reported("Beat, with nothing to book", book)
        set_rate(OPERATOR, "translate", "word", Decimal("0.0375"), "USD")
        set_rate(OPERATOR, "review", "segment", Decimal(1500), "GNF")
        latest, *_, second, first = Accounts().months()
        for month in (first, second):
            reported(f"Close {month:%Y-%m}", partial(close_month, OPERATOR, month))
        reported("Backdate a rate into a closed month, and book", partial(backdate, second))
        month = f"pay/months/{latest:%Y-%m}/"
        pages = ["pay/", month, f"{month}members/translator-1/", "pay/rates/", "pay/late/"]
        pages += ["pay/batches/", "pay/export/?sheet=lines&format=xlsx"]
        time_pages(pages, member_named("coordinator").user)
        time_pages(["earnings/"], member_named("translator-1").user)


if __name__ == "__main__":
    main()
