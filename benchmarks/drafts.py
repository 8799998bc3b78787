"""What drafts cost in a project of so many segments: `python -m benchmarks.drafts [SEGMENTS]`.

It fills the empty home that MULTITEXT_HOME names. CPU time leaves out a PostgreSQL server's.
"""

import sys

from benchmarks.sites import start_django
from benchmarks.timing import reported


def measure(segments):
    from multitext.datasets.actions import import_dataset
    from multitext.drafts.actions.settings import set_drafting
    from multitext.drafts.actions.stock import offer_drafts, restock
    from multitext.organizations.actions.members import add_member, qualify
    from multitext.organizations.permissions import OPERATOR
    from multitext.workflows.actions.projects import create_project
    from multitext.workflows.post_edits import post_edits_of
    from multitext.workflows.sync.exchange import sync
    from tests.campaign import action, table
    from tests.experiments import SOURCE, TARGET, add_made_up, bitext, trained
    from tests.jobs import run_waiting_jobs

    def submit(name, texts):
        held = sync(member).leases
        sent = [action("submit", each, texts(each.assignment.segment_id)) for each in held]
        reported(f"A sync of {len(sent)} translations, {name}", lambda: sync(member, sent))

    sources = bitext(1000, seed=1).sources * (segments // 1000)
    dataset = import_dataset(OPERATOR, "large", table(**{SOURCE: sources}))
    project = create_project(OPERATOR, "large", dataset, TARGET)
    qualify(OPERATOR, member := add_member(OPERATOR, "awa"), TARGET)
    for name in ("to warm up", "without drafts"):
        submit(name, str)

    add_made_up()
    set_drafting(OPERATOR, project, model=trained(), is_on=True)
    reported("The job, with a word-by-word model", run_waiting_jobs)
    reported("Beat's look at the stock", restock)
    ids = [each.assignment.segment_id for each in sync(member).leases]
    drafts = reported(f"Drafts for {len(ids)} leases", lambda: offer_drafts(project, ids))
    submit("from drafts", lambda pk: drafts[pk].text)
    reported("Their flags for a reviewer", lambda: post_edits_of(project, ids))


if __name__ == "__main__":
    start_django()
    from multitext.organizations.actions.organizations import create_organization
    from multitext.organizations.scopes import scope

    with scope(create_organization("drafts").pk):
        measure(int(sys.argv[1]) if sys.argv[1:] else 300_000)
