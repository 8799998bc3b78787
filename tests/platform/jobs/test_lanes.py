import os

import pytest

from multitext.errors import RefusalError
from multitext.jobs import actions
from multitext.jobs.models import Job, Lane
from multitext.jobs.runner import Slot
from multitext.organizations.actions.organizations import create_organization
from multitext.organizations.scopes import all_organizations, scope


@pytest.fixture
def job(in_scope):
    Job.objects.create(name="Train", lane=Lane.GPU)
    return actions.claim_next()


def queue(**counts):
    for slug, count in counts.items():
        with scope(create_organization(slug).pk):
            Job.objects.bulk_create(Job(name=f"{slug}{n}", lane=Lane.GPU) for n in range(count))


def test_organizations_take_turns(db):
    queue(a=3, b=2, c=1)
    order = []
    with all_organizations():
        while job := actions.claim_next():
            actions.finish(job, {})
            order.append(job.name)
    assert order == ["a0", "b0", "c0", "a1", "b1", "a2"]


def test_an_organization_gets_no_second_worker_while_another_has_none(db):
    queue(a=2, b=2)
    with all_organizations():
        actions.claim_next()
        actions.finish(actions.claim_next(), {})
        assert actions.claim_next().name == "b1"


def test_a_newcomer_that_is_handed_on_from_another_lane_goes_first(db):
    queue(a=2)
    with all_organizations():
        actions.finish(actions.claim_next(), {})
    with scope(create_organization("b").pk):
        Job.objects.create(name="b0", lane=Lane.SHORT)
        actions.hand_on(actions.claim_next(), Lane.GPU)
    with all_organizations():
        assert actions.claim_next().name == "b0"


def test_a_job_that_saves_its_work_outlives_many_workers_and_one_that_does_not_fails(job):
    for _ in range(5):
        actions.renew_attempts(job)
        actions.interrupt(job, "Killed.")
        job = actions.claim_next()
    while job:
        actions.interrupt(job, "Killed.")
        job = actions.claim_next()
    assert Job.objects.values_list("state", "attempts").get() == ("failed", 5 + 3)


def test_a_cancelled_attempt_writes_nothing_even_once_the_job_is_resumed(job):
    assert actions.cancel(job)
    assert not actions.keep_alive(job)
    assert actions.requeue(job, Lane.LONG, {})
    assert actions.claim_next(lane=Lane.GPU) is None
    assert actions.keep_alive(actions.claim_next(lane=Lane.LONG))
    with pytest.raises(RefusalError, match="another worker has it"), actions.holding(job):
        pass
    assert not actions.requeue(job, Lane.GPU, {})


def test_a_long_job_leaves_a_core_free_and_a_gpu_job_sees_only_its_own(monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    monkeypatch.setattr(os, "cpu_count", lambda: 4)
    on_the_cpu = Slot(Lane.LONG).environment()
    assert (on_the_cpu["OMP_NUM_THREADS"], on_the_cpu["CUDA_VISIBLE_DEVICES"]) == ("3", "")
    assert Slot(Lane.GPU, "2").environment()["CUDA_VISIBLE_DEVICES"] == "2"
