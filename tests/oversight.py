"""A campaign with a coordinator who looks into it."""

from multitext.organizations.actions.members import add_member
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.queries import member_named
from multitext.oversight.actions.proposals import apply_scan
from multitext.oversight.actions.scans import start_scan
from multitext.oversight.actions.segments import reassign_segment
from multitext.oversight.queries.scans import proposals_of, tally_of
from multitext.oversight.queries.segments import find_segments, segment_at, standings_of
from multitext.oversight.queries.texts import source_columns
from multitext.workflows.actions.releases import withdraw
from multitext.workflows.models import Assignment
from tests.campaign import Campaign

TEAM = ["awa", "binta", "cheick", "djeneba"]


class Overseen(Campaign):
    """Each member of its team has the level of the round that they usually do."""

    def __init__(self, segments=1, **settings):
        super().__init__(segments, **settings)
        self.boss = add_member(OPERATOR, "boss", role="coordinator")
        for level, username in enumerate(TEAM):
            self.join(username, level)

    def segment(self, position=1):
        return segment_at(self.project, position)

    def standing(self, position=1):
        return standings_of(self.project, [self.segment(position)], [])[0]

    def work(self, username, text, position=1):
        """Do one segment's open round, and keep no other lease."""
        [lease] = [each for each in self.leases(username) if each.assignment.position == position]
        assert self.send(username, "submit", lease, text).status == "accepted"
        withdraw(OPERATOR, Assignment.objects.all())
        return lease

    def rounds_done(self, *texts, position=1):
        for username, text in zip(TEAM, texts, strict=False):
            self.work(username, text, position)

    def change(self, action, *arguments, position=1, **options):
        action(self.boss, self.project, self.segment(position), *arguments, **options)

    def give_to(self, username, position=1):
        self.change(reassign_segment, member_named(username), position=position)

    def found(self, **filters):
        segments = find_segments(self.project, source_columns(self.project), **filters)
        return [each.position for each in segments]

    def scan(self, kind, **options):
        return start_scan(self.boss, self.project, kind, **options)

    def apply(self, scan):
        apply_scan(self.boss, scan)
        return tally_of(scan)

    def proposed(self, kind, **options):
        return [(each.text, each.status) for each in proposals_of(self.scan(kind, **options))]

    def do(self, kind, **options):
        """Preview and apply. Return the id of the audit log's entry."""
        self.apply(scan := self.scan(kind, **options))
        return scan.event_id
