"""CPU time of the search for who may take a round: `python -m benchmarks.staffing`."""

import random
import time
from itertools import product

from benchmarks.sites import load_django

load_django()

from multitext.workflows.history import History, Step  # noqa: E402
from multitext.workflows.rules import Copyedit, Correction, Peer, Workflow  # noqa: E402
from multitext.workflows.staffing import Skill, Staffing  # noqa: E402

SEGMENTS = 200


def slowest_answer(workflow: Workflow, size: int, top_level: int, may_return: bool) -> float:
    """Over random segments, from a cold start."""
    dice = random.Random(0)
    team = {n: Skill(n % (top_level + 1), translates=True) for n in range(1, size + 1)}
    staffing = Staffing(workflow, frozenset(team.items()), members_may_return=may_return)
    slowest = 0.0
    for _ in range(SEGMENTS):
        history: History = ()
        for member_id in dice.choices(list(team), k=20):
            start = time.process_time()
            obstacle = staffing.obstacle(member_id, history)
            slowest = max(slowest, time.process_time() - start)
            if obstacle is None:
                history = (*history, Step(member_id, not history or dice.random() < 0.4))
    return slowest


for workflow in (Copyedit(), Correction(passes=2), Peer(), Peer(edit_limit=4)):
    teams = product((3, 5, 8, 500), (2, 3), (False, True))
    slowest = max(slowest_answer(workflow, *team) for team in teams)
    print(f"{workflow}: slowest answer {slowest * 1000:.1f} ms")
