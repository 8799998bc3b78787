"""A project in the made-up pair of languages, and models that draft for it."""

from multitext.datasets.actions import import_dataset
from multitext.drafts.actions.settings import set_drafting
from multitext.organizations.actions.members import add_member, change_member, qualify
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.queries import member_named
from multitext.workflows.actions.projects import create_project
from multitext.workflows.actions.rewrites import Change, rewrite
from multitext.workflows.history import Step
from multitext.workflows.models import Revision
from multitext.workflows.queries import project_named
from multitext.workspace.assistance import help_for
from tests.campaign import Campaign, table
from tests.engines import bitext
from tests.experiments import SOURCE, TARGET
from tests.jobs import run_waiting_jobs

PAIRS = list(dict(bitext(600, seed=5).pairs).items())


class Drafted(Campaign):
    """`awa` translates, three segments at a time, and `binta` reviews."""

    def __init__(self, segments=30):
        sources = [source for source, _ in PAIRS[:segments]]
        self.dataset = import_dataset(OPERATOR, "seed", table(**{SOURCE: sources}))
        create_project(OPERATOR, "seed", self.dataset, TARGET, grace_seconds=0)
        qualify(OPERATOR, add_member(OPERATOR, "binta"), TARGET, verifier_level=1, translates=False)
        qualify(OPERATOR, add_member(OPERATOR, "awa"), TARGET)
        change_member(OPERATOR, member_named("awa"), translation_limit=3)

    @property
    def project(self):
        return project_named("seed")

    def set(self, **changes):
        drafting = set_drafting(OPERATOR, self.project, **changes)
        run_waiting_jobs()
        return drafting

    def help(self, username="awa"):
        ids = [lease.assignment.pk for lease in self.leases(username)]
        return help_for(member_named(username), ids)

    def finish(self, count):
        """Finish so many more segments, rightly."""
        project = self.project
        waiting = project.assignments.filter(round=0, closed_at=None).order_by("position")
        chosen = dict(waiting.values_list("segment", "position")[:count])

        def rightly(segment_id, past):
            text = PAIRS[chosen[segment_id] - 1][1]
            return [Change(Revision.Origin.IMPORT, text, (Step(0, True),), closes=True)]

        rewrite(project, chosen, rightly, None)
