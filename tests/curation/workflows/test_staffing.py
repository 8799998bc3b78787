"""The search for safe choices, against plain enumeration."""

from itertools import permutations

from hypothesis import given, settings
from hypothesis import strategies as st

from multitext.workflows.history import Step, decode, encode
from multitext.workflows.rules import WORKFLOWS, Correction, Peer
from multitext.workflows.staffing import Skill, Staffing

COPYEDIT = WORKFLOWS["copyedit"]
teams = st.lists(st.builds(Skill, st.integers(0, 3), st.booleans()), min_size=1, max_size=6)


def staffing_of(skills, members_may_return=False):
    team = frozenset(enumerate(skills, 1))
    return Staffing(COPYEDIT, team, members_may_return=members_may_return)


def line_ups(skills):
    """Every way to give the four rounds to four different people."""
    return [
        ids
        for ids in permutations(range(1, len(skills) + 1), 4)
        if all(skills[member - 1].covers(round, level=round) for round, member in enumerate(ids))
    ]


def ends(staffing, history=()):
    """Every history at which the work can stop, whoever comes and whatever they change."""
    takers = [member for member in staffing.skills if staffing.obstacle(member, history) is None]
    if not takers:
        yield history
    for member in takers:
        for wrote in (True, False) if history else (True,):
            yield from ends(staffing, (*history, Step(member, wrote)))


@given(teams)
@settings(max_examples=200)
def test_a_full_team_gets_exactly_the_rounds_that_leave_a_full_line_up(skills):
    if possible := line_ups(skills):
        histories = ends(staffing_of(skills))
        longest = {tuple(step.member_id for step in each) for each in histories if len(each) == 4}
        assert longest == set(possible)


@given(teams, st.booleans())
@settings(max_examples=200)
def test_a_team_that_can_staff_every_round_strands_nothing(skills, members_may_return):
    if line_ups(skills):
        for history in ends(staffing_of(skills, members_may_return)):
            assert COPYEDIT.next_round(history) is None


@given(teams, st.booleans())
def test_nobody_ever_reviews_their_own_text(skills, members_may_return):
    for history in ends(staffing_of(skills, members_may_return)):
        assert history or not any(skill.translates for skill in skills)
        for round, step in enumerate(history):
            writers = [earlier.member_id for earlier in history[:round] if earlier.wrote]
            assert step.member_id not in writers[-1:]
            assert skills[step.member_id - 1].covers(round, level=round)


def can_finish(workflow, skills, members_may_return, history=()):
    """Whether some choice of members finishes the segment, whatever each of them changes."""
    if workflow.is_done(history):
        return True
    barred = workflow.barred(history, members_may_return=members_may_return)
    return any(
        all(
            can_finish(workflow, skills, members_may_return, (*history, Step(member, wrote)))
            for wrote in ((True, False) if history else (True,))
        )
        for member, skill in enumerate(skills, 1)
        if member not in barred and skill.covers(len(history), workflow.level(history))
    )


@given(
    teams.map(lambda skills: skills[:5]),
    st.sampled_from([Correction(2), Peer(1), Peer(2)]),
    st.booleans(),
)
@settings(max_examples=60)
def test_no_workflow_strands_what_its_team_could_finish(skills, workflow, members_may_return):
    team = frozenset(enumerate(skills, 1))
    staffing = Staffing(workflow, team, members_may_return=members_may_return)
    if can_finish(workflow, skills, members_may_return):
        assert all(map(workflow.is_done, ends(staffing)))


@given(st.lists(st.builds(Step, st.integers(1), st.booleans())).map(tuple))
def test_a_history_survives_storage(history):
    assert decode(encode(history)) == history
