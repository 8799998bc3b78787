"""Time booking, the pay pages and closing, in the home that `benchmarks.seeding` has filled.

It sets rates and closes months there. Times are this process's CPU time, and the clock's.
"""

import time
from contextlib import contextmanager
from datetime import timedelta
from decimal import Decimal

import click

from benchmarks.seeding import ORG
from benchmarks.sites import start_django


@contextmanager
def timed(label, repeats=1):
    cpu, wall = time.process_time(), time.perf_counter()
    yield
    cpu, wall = (time.process_time() - cpu) / repeats, (time.perf_counter() - wall) / repeats
    print(f"{label:56} {cpu * 1000:9,.0f} ms CPU {wall * 1000:9,.0f} ms")


def time_pages(paths, user):
    from django.test import Client

    client = Client(headers={"host": "localhost"})
    client.force_login(user)
    for path in paths:
        assert client.get(f"/orgs/{ORG}/{path}").status_code == 200
        with timed(path, repeats=5):
            for _ in range(5):
                client.get(f"/orgs/{ORG}/{path}")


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

    with scope(organization_named(ORG).pk):
        with timed("Book all work at once"):
            book()
        with timed("Beat, with nothing to book"):
            book()
        set_rate(OPERATOR, "translate", "word", Decimal("0.0375"), "USD")
        set_rate(OPERATOR, "review", "segment", Decimal(1500), "GNF")
        latest, *_, second, first = Accounts().months()
        for month in (first, second):
            with timed(f"Close {month:%Y-%m}"):
                close_month(OPERATOR, month)
        with timed("Backdate a rate into a closed month, and book"):
            set_rate(
                OPERATOR, "review", "segment", Decimal(2000), "GNF", start=second + timedelta(14)
            )
            book()
        month = f"pay/months/{latest:%Y-%m}/"
        pages = ["pay/", month, f"{month}members/translator-1/", "pay/rates/", "pay/late/"]
        pages += ["pay/batches/", "pay/export/?sheet=lines&format=xlsx"]
        time_pages(pages, member_named("coordinator").user)
        time_pages(["earnings/"], member_named("translator-1").user)


if __name__ == "__main__":
    main()
