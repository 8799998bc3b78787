"""The published corrections of NLLB-Seed's Ligurian, played again through the workflow."""

from multitext.datasets.actions import import_dataset
from multitext.organizations.actions.members import add_member, change_member, qualify
from multitext.organizations.permissions import OPERATOR
from multitext.reports.analysis import edits
from multitext.workflows.actions.projects import create_project
from multitext.workflows.sync.exchange import sync
from multitext.workflows.versions import table_of
from tests.campaign import action, table
from tests.real.files import lines_of

LIGURIAN = "lij_Latn"


def test_the_replay_changes_2025_segments(corpora, in_scope):
    texts = {code: lines_of(corpora / "nllb-seed" / code) for code in ("eng_Latn", LIGURIAN)}
    corrected = lines_of(corpora / "corrected" / LIGURIAN)
    dataset = import_dataset(OPERATOR, "seed", table(**texts))
    project = create_project(OPERATOR, "fix", dataset, LIGURIAN, "correction", grace_seconds=0)
    done = {}
    for username, level in {"corrector": 1, "senior": 3}.items():
        member = add_member(OPERATOR, username)
        change_member(OPERATOR, member, review_limit=500)
        qualify(OPERATOR, member, LIGURIAN, verifier_level=level)
        leases, done[username] = sync(member).leases, 0
        while leases:
            actions = [
                action("submit", each, corrected[each.assignment.position - 1]) for each in leases
            ]
            done[username] += len(leases)
            leases = sync(member, actions).leases

    assert done["corrector"] == 6_193
    assert 450 < done["senior"] < 790
    assert [each.edited for each in edits(project).rounds] == [2_025, 0]
    final, first, *_ = zip(*(row.texts for row in table_of(project).rows), strict=True)
    assert list(first) == texts[LIGURIAN]
    assert list(final) == corrected
