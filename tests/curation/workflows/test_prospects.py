import pytest

from multitext.workflows.prospects import prospect_of
from multitext.workflows.rules import Copyedit, Correction, Peer
from multitext.workflows.staffing import Skill, Staffing


@pytest.mark.parametrize(
    ("workflow", "levels", "may_return", "expected"),
    [
        (Copyedit(), [], False, "never"),
        (Copyedit(), [3, 2, 1, 0], False, "always"),
        (Copyedit(), [0, 1, 2], False, "unless_edited"),
        (Copyedit(), [3, 3], False, "never"),
        (Copyedit(), [3, 3], True, "always"),
        (Correction(), [3, 1], False, "always"),
        (Correction(), [1, 1], False, "never"),
        (Correction(spot_check_percent=0), [1], False, "always"),
        (Correction(passes=2, spot_check_percent=0), [1], False, "never"),
        (Peer(), [0, 0], False, "never"),
        (Peer(), [0, 0, 0], False, "unless_edited"),
        (Peer(edit_limit=1), [3, 0, 0, 0], False, "always"),
    ],
)
def test_a_teams_prospect_follows_from_its_levels(workflow, levels, may_return, expected):
    team = frozenset((pk, Skill(level, translates=True)) for pk, level in enumerate(levels, 1))
    assert prospect_of(Staffing(workflow, team, members_may_return=may_return)) == expected
