"""Time every page that an owner can open, in each HOME that `benchmarks.seeding` has filled.

The pages are found by walking the site's URLs. One whose address names an unknown object is opened
by the first link to it, and each kind of filter that a page links to is timed as well. Downloads
are left out. Times are medians, from the request to the rendered page, without the network.
"""

import html
import os
import re
import statistics
import time
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urljoin, urlsplit

import click

from benchmarks.__main__ import duration, print_table
from benchmarks.seeding import ORG, SLUG, start_django

ARGUMENT = re.compile(r"<(?:\w+:)?(\w+)>")
LINK = re.compile(r'<a [^>]*?href="([^"#]+)')
KNOWN = {
    "org": ORG,
    "project": SLUG,
    "dataset": SLUG,
    "position": 1000,
    "username": "translator-1",
    "language": "nqo_Nkoo",
}
SEARCHES = [
    f"/orgs/{ORG}/projects/{SLUG}/segments/?{query}"
    for query in ("q=no+such+words", "member=translator-1", "state=stuck", "state=finished")
]
"""Pages that a form leads to, but perhaps no link."""


class Timing(NamedTuple):
    seconds: float
    cpu_seconds: float
    queries: int


def page_routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern)
        if hasattr(each, "url_patterns"):
            yield from page_routes(each.url_patterns, route)
        elif route.startswith("orgs/") and "format" not in ARGUMENT.findall(route):
            yield route


def kind_of(url):
    """The route, with the names of the filters. Each `state` runs other queries."""
    from django.urls import resolve

    path, query = urlsplit(url)[2:4]
    names = [f"state={value}" if name == "state" else name for name, value in parse_qsl(query)]
    return resolve(path).route, "&".join(sorted(names))


def measure(client, url, repeats):
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    walls, cpus = [], []
    for _ in range(repeats):
        wall, cpu = time.perf_counter(), time.process_time()
        with CaptureQueriesContext(connection) as queries:
            client.get(url)
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
    return Timing(statistics.median(walls), statistics.median(cpus), len(queries))


def owners_client():
    """Beat would have tallied the revisions by now."""
    from django.test import Client

    from multitext.organizations.queries import member_named, organization_named
    from multitext.organizations.scopes import scope
    from multitext.reports.actions import tally_revisions

    client = Client(headers={"Host": "127.0.0.1"}, raise_request_exception=False)
    with scope(organization_named(ORG).pk):
        tally_revisions()
        client.force_login(member_named("owner").user)
    return client


def survey(home, repeats):
    """By route and filter, a timing or the reason for having none."""
    os.environ["MULTITEXT_HOME"] = str(home)
    start_django()
    from django.urls import Resolver404, get_resolver

    client, routes = owners_client(), list(page_routes(get_resolver().url_patterns))
    known = [route for route in routes if set(ARGUMENT.findall(route)) <= set(KNOWN)]
    urls = deque("/" + ARGUMENT.sub(lambda m: str(KNOWN[m[1]]), route) for route in known)
    urls += SEARCHES
    found = {}
    while urls:
        url = urls.popleft()
        with suppress(Resolver404):
            if (kind := kind_of(url)) in found or kind[0] not in routes:
                continue
            page = client.get(url)
            if page.status_code == 200 and not page.has_header("Content-Disposition"):
                found[kind] = measure(client, url, repeats)
                urls += (urljoin(url, html.unescape(link)) for link in LINK.findall(page.text))
            else:
                found[kind] = None if page.status_code in (200, 405) else str(page.status_code)
    unseen = set(routes) - {route for route, _ in found}
    return found | {(route, ""): "no link to it" for route in unseen}


def cells(result):
    if isinstance(result, Timing):
        return [duration(result.seconds), duration(result.cpu_seconds), str(result.queries)]
    return [result or "", "", ""]


@click.command(help=__doc__)
@click.argument("homes", nargs=-1, required=True, type=click.Path(True, path_type=Path))
@click.option("--repeats", default=3, show_default=True)
def main(homes, repeats):
    # Django's settings belong to a process, so each home gets a new one.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        results = [pool.submit(survey, home, repeats).result() for home in homes]
    rows = [
        [
            ARGUMENT.sub(lambda m: m[1].upper(), "?".join(filter(None, kind))),
            *(cell for result in results for cell in cells(result.get(kind))),
        ]
        for kind in sorted({kind for result in results for kind in result if result[kind]})
    ]
    print_table(["Page", *(h for home in homes for h in (home.name, "CPU", "Queries"))], rows)


if __name__ == "__main__":
    main()
