from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from multitext.jobs import actions
from multitext.jobs.models import Job
from multitext.organizations.scopes import all_organizations, scope


@pytest.fixture
def job(in_scope):
    return actions.enqueue("Work", "tests.jobs.crash")


def test_a_job_under_way_is_not_added_again_but_a_finished_one_is(job):
    assert actions.enqueue("Work", "tests.jobs.crash") == job
    claimed = actions.claim_next()
    assert actions.enqueue("Work", "tests.jobs.crash") == job
    actions.finish(claimed, {})
    assert actions.enqueue("Work", "tests.jobs.crash") != job


@pytest.mark.django_db(transaction=True)
def test_racing_workers_never_claim_the_same_job(organization):
    with scope(organization.pk):
        jobs = Job.objects.bulk_create(Job(name=f"Job {n}") for n in range(30))

    def claim_all(_):
        with all_organizations():
            claimed = list(iter(actions.claim_next, None))
        connection.close()
        return claimed

    with ThreadPoolExecutor(4) as pool:
        claims = [job.pk for claimed in pool.map(claim_all, range(4)) for job in claimed]
    assert sorted(claims) == [job.pk for job in jobs]


def test_a_job_with_a_heartbeat_stays_with_its_worker_however_long_it_takes(job, clock):
    claimed = actions.claim_next()
    for _ in range(5):
        clock.advance(seconds=50)
        actions.recover_abandoned()
        assert actions.keep_alive(claimed)
    assert actions.claim_next() is None


def test_a_worker_that_was_given_up_for_dead_changes_nothing(job, clock):
    first = actions.claim_next()
    clock.advance(minutes=2)
    actions.recover_abandoned()
    second = actions.claim_next()
    assert not actions.keep_alive(first)
    actions.finish(first, {"by": "first"})
    actions.finish(second, {"by": "second"})
    job.refresh_from_db()
    assert (job.state, job.attempts, job.result) == ("done", 2, {"by": "second"})


def test_a_job_fails_once_three_workers_have_died_of_it(job, clock):
    while actions.claim_next():
        clock.advance(minutes=2)
        actions.recover_abandoned()
    job.refresh_from_db()
    assert (job.state, job.attempts) == ("failed", 3)
    assert job.log.count("Its worker stopped.") == 3
