"""Fill a product's database with alike organizations that have every kind of help, one per test.

Reads their names as JSON, and prints each one's API tokens by username.
"""

import json
import os
import sys

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "multitext.site.settings")
django.setup()

from multitext.accounts.actions import set_password  # noqa: E402
from multitext.datasets.actions import import_dataset  # noqa: E402
from multitext.datasets.metadata import attach_metadata  # noqa: E402
from multitext.glossary.actions.terms import propose_term  # noqa: E402
from multitext.lexicon.actions import store_lexicon, store_vocabulary  # noqa: E402
from multitext.organizations.actions import members, organizations, tokens  # noqa: E402
from multitext.organizations.permissions import OPERATOR  # noqa: E402
from multitext.organizations.scopes import scope  # noqa: E402
from multitext.workflows.actions.projects import create_project  # noqa: E402
from multitext.workflows.models import Project  # noqa: E402
from tests.browser.help_texts import (  # noqa: E402
    AVOIDED,
    EARLIER,
    MARKUP,
    PEOPLE,
    RIVER,
    SOURCES,
    WATER,
)
from tests.browser.pages import PASSWORD  # noqa: E402
from tests.campaign import TARGET, table  # noqa: E402

SOURCE = "eng_Latn"


def seed_help():
    import_dataset(OPERATOR, "earlier", table(**{SOURCE: EARLIER, TARGET: EARLIER.values()}))
    languages = {"source_language": SOURCE, "target_language": TARGET}
    term = {"source": "river", "target": RIVER, "note": MARKUP, "discouraged": [AVOIDED]}
    propose_term(OPERATOR, **languages, **term)
    store_lexicon(SOURCE, TARGET, {"water": [WATER, MARKUP]}, material=len(EARLIER))
    store_vocabulary(TARGET, [PEOPLE, WATER], material=len(EARLIER))


def seed_project():
    dataset = import_dataset(OPERATOR, "seed", table(**{SOURCE: SOURCES}))
    document = {"title": MARKUP, "url": "https://example.org/rivers"}
    attach_metadata(OPERATOR, dataset, [document] * len(SOURCES))
    create_project(OPERATOR, "seed", dataset, TARGET, grace_seconds=0, guidelines=MARKUP)


def seed_member(username, **qualification):
    member = members.add_member(OPERATOR, username)
    members.qualify(OPERATOR, member, TARGET, sources=[SOURCE], **qualification)
    project = Project.objects.get()
    project.acknowledgements.create(
        member=member, version=project.guidelines_version, created_at=project.created_at
    )
    if not member.user.has_usable_password():
        set_password(member.user, PASSWORD)
    return tokens.create_token(OPERATOR, member)[1]


def seed(org):
    with scope(organizations.create_organization(org).pk):
        seed_help()
        seed_project()
        return {"awa": seed_member("awa"), "binta": seed_member("binta", verifier_level=1)}


print(json.dumps({org: seed(org) for org in json.load(sys.stdin)}))  # noqa: T201
