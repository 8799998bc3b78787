"""An organization with a project, driven through the same actions as the real one."""

import uuid

from multitext.datasets.actions import import_dataset
from multitext.formats.table import Row, Table
from multitext.organizations.actions.members import add_member, qualify
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.queries import member_named
from multitext.workflows.actions.projects import create_project
from multitext.workflows.sync.exchange import sync
from multitext.workflows.sync.messages import Action, ActionType
from multitext.workflows.versions import table_of, versions_of

TARGET = "nqo_Nkoo"


def table(**columns):
    rows = zip(*columns.values(), strict=True)
    return Table(list(columns), [Row(str(n), texts) for n, texts in enumerate(rows, 1)])


def sentences(count):
    return [f"Sentence {n}." for n in range(1, count + 1)]


def action(type, lease=None, text="", **more):
    return Action(
        str(uuid.uuid4()), ActionType(type), lease.assignment.pk if lease else 0, text, **more
    )


def all_versions(project):
    segments = project.dataset.segments.order_by("position").values_list("pk", flat=True)
    return iter(versions_of(project, list(segments)).values())


class Campaign:
    """Use it inside its organization's scope."""

    def __init__(self, segments=1, slug="seed", existing=None, **settings):
        """A correction starts from the `existing` translations, by default `Old 1.` and so on."""
        columns = {"eng_Latn": sentences(segments)}
        if settings.get("workflow") == "correction":
            columns[TARGET] = existing or [f"Old {n}." for n in range(1, segments + 1)]
        self.dataset = import_dataset(OPERATOR, slug, table(**columns))
        self.project = create_project(
            OPERATOR, slug, self.dataset, TARGET, **{"grace_seconds": 0, **settings}
        )

    def join(self, username, level=0, **skills):
        member = add_member(OPERATOR, username)
        qualify(OPERATOR, member, TARGET, verifier_level=level, **skills)
        return member

    def team(self, **levels):
        return [self.join(username, level) for username, level in levels.items()]

    def sync(self, username, *actions, holding=()):
        return sync(member_named(username), actions, holding)

    def leases(self, username):
        return self.sync(username).leases

    def rounds(self, username):
        """The round of each assignment that a member holds after a sync."""
        return [lease.assignment.round for lease in self.leases(username)]

    def positions(self, username):
        return [lease.assignment.position for lease in self.leases(username)]

    def send(self, username, type, lease=None, text="", **more):
        sent = action(type, lease, text, **more)
        return self.sync(username, sent).outcomes[sent.id]

    def submit(self, by, text):
        """Submit the member's first assignment, and return its lease."""
        lease = self.leases(by)[0]
        assert self.send(by, "submit", lease, text).status == "accepted"
        return lease

    def exported(self, segment=1):
        """A segment's final text, then v1, v2 and so on."""
        return list(list(table_of(self.project).rows)[segment - 1].texts)
