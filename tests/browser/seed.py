"""Fill a product's database with one campaign: quicker than a command for each step.

Reads a plan as JSON, and prints each member's API token.
"""

import json
import os
import sys

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "multitext.site.settings")
django.setup()

from multitext.accounts.actions import set_password  # noqa: E402
from multitext.datasets.actions import import_dataset  # noqa: E402
from multitext.organizations.actions import members, organizations, tokens  # noqa: E402
from multitext.organizations.permissions import OPERATOR  # noqa: E402
from multitext.organizations.scopes import scope  # noqa: E402
from multitext.workflows.actions.projects import create_project  # noqa: E402
from tests.campaign import TARGET, table  # noqa: E402


def seed(org, texts, team, password, limit, grace):
    with scope(organizations.create_organization(org).pk):
        dataset = import_dataset(OPERATOR, "seed", table(**texts))
        create_project(OPERATOR, "seed", dataset, TARGET, grace_seconds=grace)
        secrets = {}
        for username, level in team.items():
            member = members.add_member(OPERATOR, username)
            members.change_member(OPERATOR, member, translation_limit=limit)
            members.qualify(OPERATOR, member, TARGET, verifier_level=level, sources=list(texts))
            if not member.user.has_usable_password():
                set_password(member.user, password)
            _, secrets[username] = tokens.create_token(OPERATOR, member)
        return secrets


print(json.dumps(seed(**json.load(sys.stdin))))  # noqa: T201
