"""Open every page in the URL table, and each kind of filter that a page links to."""

import html
import re
from collections import deque
from functools import partial
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.conf import settings
from django.contrib import admin
from django.urls import is_valid_path, resolve, reverse

from benchmarks.survey.findings import FORM, NOT_OFFERED, OFF, Finding, of_response
from benchmarks.timing import requested
from multitext.accounts.links import password_link
from multitext.accounts.queries import setup_key
from multitext.organizations.actions.invitations import invite
from multitext.organizations.scopes import all_organizations, scope
from multitext.volunteers.queries import link_of
from tests.tenant import path_of, routes, undone

ARGUMENT = re.compile(r"{(\w+)}")
LINK = re.compile(r'<a [^>]*?href="([^"#]+)')
SEARCHES = ["q=no+such+words", "member={username}", "state=stuck", "state=finished"]
"""A form leads to these, but perhaps no link."""
FORMS = {"/accounts/language/": {"language": "fr"}, "/admin/logout/": {}}
"""No endpoint does what these do."""
ABSENT = {
    "/accounts/reauthenticate/code/": OFF,
    "/accounts/reauthenticate/code/confirm/": OFF,
    "/admin/accounts/user/OBJECT_ID/second-factor/": OFF,
    "/admin/autocomplete/": NOT_OFFERED,
    "/admin/r/CONTENT_TYPE_ID/OBJECT_ID/": NOT_OFFERED,
    "/admin/URL": NOT_OFFERED,
}
ROWS_TRIED = 30


class Tour:
    """Each kind of address is opened until it has answered once."""

    def __init__(self):
        self.found = {}

    def as_a_stranger(self, client, tenant):
        """Sign-in, and the pages behind a secret link. The site must have no operator yet."""
        with scope(tenant.organization.pk):
            links = [invite(tenant.owner)[1], link_of(tenant.campaign.project).url]
        links += [password_link(tenant.owner.user), reverse("web:setup", args=[setup_key()])]
        for link in [*links, reverse("account_login")]:
            self._open(urlsplit(link).path, partial(undone()(client.get), follow=True))

    def as_an_operator(self, client, arguments):
        token = {"Authorization": f"Bearer {settings.METRICS_TOKEN}"}
        self._open("/metrics", partial(client.get, headers=token))
        for url, data in FORMS.items():
            self._open(url, partial(client.post, data=data))
        offered = (route for route in _routes() if not _excuse_in_admin(route))
        urls = deque(url for route in offered for url in _urls_of(route, arguments))
        segments = "/orgs/{org}/projects/{project}/segments/?"
        urls += ((segments + query).format(**arguments) for query in SEARCHES)
        urls.append(reverse("admin:app_list", args=["workflows"]))
        while urls:
            page = self._open(url := urls.popleft(), client.get)
            if page and not (page.streaming or url.startswith("/admin/")):
                links = (html.unescape(each) for each in LINK.findall(page.text))
                urls += filter(_is_page, (urljoin(url, each) for each in links))

    def findings(self):
        for route in _routes():
            name = _plain(route)
            found = self.found.setdefault(name, _finding(name, remark="No address leads there"))
            if not found.timing and (excuse := ABSENT.get(name) or _excuse_in_admin(route)):
                self.found[name] = found._replace(remark=excuse)
        return self.found.values()

    def _open(self, url, send):
        name = _name_of(url)
        if name in self.found and not self.found[name].is_fault:
            return None
        page, timing = requested(partial(send, url))
        is_form = page.status_code == 405
        found = _finding(name, remark=FORM)
        self.found[name] = found if is_form else of_response(found.kind, found.name, page, timing)
        return page


def _finding(name, remark):
    kind = "Admin pages" if name.startswith("/admin/") else "Pages"
    return Finding(kind, f"`{name}`", remark=remark)


def _routes():
    return [route for route, _ in routes() if not route.startswith("api/v1/")]


def _is_page(url):
    host, path = urlsplit(url)[1:3]
    return not host and not path.startswith("/api/v1/") and is_valid_path(path)


def _urls_of(route, arguments):
    """In the admin there are several, since not every row has every page."""
    path, choices = path_of(route), [arguments]
    if (found := _admin_of(route)) and ARGUMENT.search(path):
        with all_organizations():
            ids = found.model._default_manager.order_by("-pk").values_list("pk", flat=True)
            choices = [{"object_id": pk} for pk in ids[:ROWS_TRIED]]
    for each in choices:
        if all(name in each for name in ARGUMENT.findall(path)):
            yield path.format(**each)


def _admin_of(route):
    for model, found in admin.site._registry.items():
        if route.startswith(f"admin/{model._meta.app_label}/{model._meta.model_name}/"):
            return found
    return None


def _excuse_in_admin(route):
    """Django gives every model an address for adding and one for deleting."""
    if found := _admin_of(route):
        pages = {"add": found.add_page, "delete": found.delete_page}
        if pages.get(route.split("/")[-2], True) is None:
            return NOT_OFFERED
    return None


def _plain(route):
    return ARGUMENT.sub(lambda match: match[1].upper(), path_of(route))


def _name_of(url):
    """The route, with the names of the filters. Each `state` runs other queries."""
    path, query = urlsplit(url)[2:4]
    names = [f"state={value}" if name == "state" else name for name, value in parse_qsl(query)]
    return "?".join(filter(None, [_plain(resolve(path).route), "&".join(sorted(names))]))
