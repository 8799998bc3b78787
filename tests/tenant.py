"""An organization with a row of every model, and the URLs that lead into it.

Each module in tests/areas tells the sweeps about one part of the product, with any of:

- `fill(tenant)`, which adds a row of each of its models and returns its URLs' arguments;
- `CALLS`, its API calls, each with the lowest role that may make it. The member and the token in
  them are the translator's;
- `SITE_WIDE_ROUTES`, its URLs that name no organization;
- `SHARED_ARGUMENTS`, the arguments of its URLs that name no object inside an organization.

Its pages, with the roles that may open them, are listed in tests/pages.py.
"""

import re
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from django.db import transaction
from django.urls import URLResolver, get_resolver

from multitext.conventions.actions import set_conventions
from multitext.jobs.actions import enqueue
from multitext.lexicon.actions import store_lexicon, store_vocabulary
from multitext.organizations.actions.members import add_member
from multitext.organizations.actions.organizations import create_organization
from multitext.organizations.actions.tokens import create_token
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.scopes import scope
from multitext.workflows.models import Comment
from tests.campaign import TARGET, Campaign, action
from tests.glossary import fill_glossary

AREAS = [
    import_module(f"tests.areas.{path.stem}")
    for path in sorted(Path(__file__).with_name("areas").glob("*.py"))
]


def gathered(name):
    return [each for area in AREAS for each in getattr(area, name, [])]


class Tenant:
    """Each of its names holds its slug, so that one is noticed wherever it turns up."""

    def __init__(self, slug):
        self.slug = slug
        self.organization = create_organization(slug)
        with scope(self.organization.pk):
            self.campaign = campaign = Campaign(segments=3, slug=f"{slug}-seed")
            self.owner = add_member(OPERATOR, f"{slug}-owner", role="owner")
            self.coordinator = add_member(OPERATOR, f"{slug}-coordinator", role="coordinator")
            self.translator = campaign.join(f"{slug}-translator")
            self.token, _ = create_token(OPERATOR, self.translator, name=f"{slug}-script")
            set_conventions(OPERATOR, TARGET, {"off": ["length"]})
            username = self.translator.user.username
            done, skipped, held = campaign.leases(username)
            campaign.send(username, "submit", done, f"{slug}-translation")
            campaign.send(username, "submit", done, f"{slug}-suggestion")
            campaign.send(username, "skip", skipped)
            campaign.sync(username, replace(action("comment", held, slug), flag="question"))
            flag = Comment.objects.get()
            enqueue(f"{slug}-job", "tests.jobs.crash")
            store_lexicon("eng_Latn", TARGET, {"sentence": [f"{slug}-phrase"]}, material=1)
            store_vocabulary(TARGET, [f"{slug}-word"], material=1)
            term, dictionary = fill_glossary(self.translator, f"{slug}-term")
        self.arguments = {
            "term": term.pk,
            "dictionary": dictionary.pk,
            "flag": flag.pk,
            "org": slug,
            "slug": campaign.project.slug,
            "dataset": campaign.dataset.slug,
            "project": campaign.project.slug,
            "username": username,
            "language": TARGET,
            "format": "jsonl",
            "token": self.token.pk,
            "assignment": held.assignment.pk,
        }
        """A value for each name that a URL may take."""
        with scope(self.organization.pk):
            for area in AREAS:
                if hasattr(area, "fill"):
                    self.arguments |= area.fill(self)


def routes(patterns=None, prefix=""):
    """Every URL of the site, as its whole route and its view."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, route)
        else:
            yield route, each.callback


def path_of(route):
    """A route or a regular expression, with its arguments written as in `/orgs/{org}/`."""
    argument = r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>"
    path = re.sub(argument, lambda match: f"{{{match[1] or match[2]}}}", route)
    return "/" + re.sub(r"[$^]", "", path)


@contextmanager
def undone():
    """Whatever is written here is rolled back, so that the next request meets the same data."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
