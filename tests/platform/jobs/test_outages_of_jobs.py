"""A full disk or a lost database makes a job wait. It does not fail it."""

import errno
from types import SimpleNamespace

import pytest
from django.core.files.base import ContentFile
from django.db import OperationalError

from multitext.jobs import actions, runner
from multitext.jobs.invariants import jobs_finish
from multitext.jobs.models import ATTEMPTS, Lane
from multitext.jobs.running import start
from multitext.organizations.permissions import OPERATOR
from multitext.site.data.data_folder import DataFolder

FULL = OSError(errno.ENOSPC, "No space left on device")


def meet_a_full_disk(report, by):
    raise FULL


@pytest.fixture
def job(in_scope):
    return start(OPERATOR, "Write", f"{__name__}.meet_a_full_disk", {}, here=True)


def test_an_outage_makes_a_job_wait_and_costs_it_no_attempt(job, clock):
    assert (job.state, job.last_attempt - job.attempts) == ("waiting", ATTEMPTS)
    assert actions.claim_next() is None
    clock.advance(seconds=5)
    assert actions.claim_next() == job


def test_a_job_that_never_fits_pauses_ever_longer_and_then_says_why(job, clock):
    for outage in range(actions.MAX_OUTAGES):
        clock.advance(seconds=4 * 2**outage)
        assert actions.claim_next() is None
        assert list(jobs_finish()) == []
        clock.advance(seconds=2**outage)
        actions.postpone(actions.claim_next())
    job.refresh_from_db()
    assert (job.state, job.error[:16]) == ("failed", "The disk is full")


@pytest.mark.parametrize("cause", ["worker", "requeued", "handed on"])
def test_doctor_counts_an_old_jobs_wait_from_when_it_began_again(in_scope, clock, cause):
    actions.enqueue("Work", "tests.jobs.crash")
    job = actions.claim_next()
    clock.advance(days=1)
    if cause == "worker":
        actions.recover_abandoned()
    elif cause == "requeued":
        actions.cancel(job)
        actions.requeue(job, Lane.LONG, {})
    else:
        actions.hand_on(job, Lane.LONG)
    assert list(jobs_finish()) == []
    clock.advance(minutes=11)
    assert len(list(jobs_finish())) == 1


def test_a_worker_waits_out_an_outage_but_not_a_bug(monkeypatch):
    monkeypatch.setattr(runner, "RETRY_SECONDS", 0)
    monkeypatch.setattr(runner, "connections", SimpleNamespace(close_all=lambda: None))
    errors = [KeyError(), FULL, OperationalError("connection refused")]

    def step():
        raise errors.pop()

    with pytest.raises(KeyError):
        runner._patiently(step)


def test_a_file_that_does_not_fit_leaves_no_part(tmp_path):
    class TooLarge(ContentFile):
        def chunks(self):
            yield b"what fits"
            raise FULL

    with pytest.raises(OSError, match="No space"):
        DataFolder(tmp_path).save("export", TooLarge(b""))
    assert list(tmp_path.iterdir()) == []
