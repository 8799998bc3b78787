"""Open every page in the URL table as an owner, and each kind of filter that a page links to."""

import html
import re
from collections import deque
from contextlib import suppress
from functools import partial
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.contrib import admin
from django.test import Client
from django.urls import Resolver404, resolve

from benchmarks.survey.timing import requested
from multitext.organizations.scopes import all_organizations
from tests.tenant import routes, undone

ARGUMENT = re.compile(r"<(?:\w+:)?(\w+)>")
LINK = re.compile(r'<a [^>]*?href="([^"#]+)')
SEARCHES = ["q=no+such+words", "member={username}", "state=stuck", "state=finished"]
"""A form leads to these, but perhaps no link."""


def survey(user, arguments, *, in_admin):
    client = Client(headers={"Host": "127.0.0.1"}, raise_request_exception=False)
    client.force_login(user)
    due = [
        route
        for route, _ in routes()
        if route.startswith("admin/") == in_admin and not route.startswith("api/v1/")
    ]
    urls = deque(filter(None, (_url_of(route, arguments) for route in due)))
    segments = "/orgs/{org}/projects/{project}/segments/?"
    urls += ((segments + query).format(**arguments) for query in SEARCHES)
    found = {}
    while urls:
        url = urls.popleft()
        with suppress(Resolver404):
            if (kind := _kind_of(url)) in found or kind[0] not in due:
                continue
            page, found[kind] = requested(partial(_get, client, url))
            if page.status_code == 405:
                found[kind] = "Takes only a form, whose action is timed as an endpoint"
            elif not (page.streaming or in_admin):
                urls += (urljoin(url, html.unescape(link)) for link in LINK.findall(page.text))
    unseen = set(due) - {route for route, _ in found}
    found |= {(route, ""): "Its address names nothing that is there" for route in sorted(unseen)}
    return {"/" + plain("?".join(filter(None, kind))): result for kind, result in found.items()}


def plain(route):
    return ARGUMENT.sub(lambda match: match[1].upper(), route)


@undone()
def _get(client, url):
    return client.get(url)


def _url_of(route, arguments):
    for model in admin.site._registry:
        if route.startswith(f"admin/{model._meta.app_label}/{model._meta.model_name}/"):
            with all_organizations():
                last = model._default_manager.order_by("pk").last()
            arguments = {"object_id": last.pk, "id": last.pk} if last else {}
    if set(ARGUMENT.findall(route)) <= set(arguments) and "(?P<" not in route:
        return "/" + ARGUMENT.sub(lambda match: str(arguments[match[1]]), route)
    return None


def _kind_of(url):
    """The route, with the names of the filters. Each `state` runs other queries."""
    path, query = urlsplit(url)[2:4]
    names = [f"state={value}" if name == "state" else name for name, value in parse_qsl(query)]
    return resolve(path).route, "&".join(sorted(names))
