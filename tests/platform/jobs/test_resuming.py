"""Wherever a job is cut short, its next attempt ends as an undisturbed one would have."""

from contextlib import suppress
from itertools import count

import pytest
from django.core.files.uploadedfile import TemporaryUploadedFile
from django.db import connection

from multitext.datasets import jobs as dataset_jobs
from multitext.datasets import queries
from multitext.datasets.models import UploadedFile
from multitext.handover.queries import imports_into
from multitext.handover.uploads import actions as uploads
from multitext.jobs import actions
from multitext.jobs.models import Job
from multitext.jobs.running import run
from multitext.organizations.permissions import OPERATOR
from multitext.preparation.actions import start_run
from multitext.preparation.registry import TOOLS
from multitext.releases.actions import start_release
from multitext.releases.models import Release
from multitext.workflows.actions import lineups
from multitext.workflows.models import Assignment, Project, Revision
from tests.campaign import TARGET, Campaign
from tests.jobs import run_waiting_jobs
from tests.preparation import store, unlike
from tests.releases import TERMS
from tests.tenant import undone

MOVED = f"sid,eng_Latn,{TARGET}__translation,bam_Latn__translation\ns1,One,a,b\ns2,Two,,\n"


class Killed(BaseException):
    pass


def upload(purpose, name, content, **where):
    file = TemporaryUploadedFile(name, "text/plain", len(content), "utf-8")
    with file:
        file.write(content.encode())
        file.flush()
        made = uploads.create_upload(OPERATOR, purpose, [file], **where)
    run_waiting_jobs()
    return uploads.store_upload(OPERATOR, queries.upload_numbered(made.pk), slug="new")


def release(seed):
    for name, level in ("awa", 0), ("binta", 3), ("cheick", 3):
        seed.join(name, level)
        seed.submit(name, "one")
    return start_release(OPERATOR, seed.project, "v1", TERMS)


def split(seed):
    raw, tool = store("raw", eng_Latn=unlike(20)), TOOLS["split"]
    return start_run(OPERATOR, tool, raw, tool.form.read(raw, {}))


JOBS = {
    "dataset": lambda seed: upload("dataset", "eng_Latn", "One\n"),
    "languages": lambda seed: upload("languages", "fra_Latn", "Un\n", dataset=seed.dataset),
    "version": lambda seed: upload("version", "eng_Latn", "Other\n", dataset=seed.dataset),
    "work": lambda seed: upload("work", TARGET, "ߞߋߟߋ߲߫\n", project=seed.project),
    "move": lambda seed: upload("friallel", "old.csv", MOVED),
    "deletion": lambda seed: dataset_jobs.start_deletion(OPERATOR, store("x", eng_Latn=["One"])),
    "project": lambda seed: lineups.start_project(
        OPERATOR, "new", seed.dataset, {"skills": {}, "is_open": True}, target=TARGET
    ),
    "release": release,
    "tool": split,
}


def outcome(job):
    return [
        Job.objects.values_list("state", "error").get(pk=job.pk),
        [(e.slug, e.version, len(queries.columns_of(e))) for e in queries.datasets()],
        [(e.slug, e.state, len(imports_into(e))) for e in Project.objects.order_by("slug")],
        UploadedFile.objects.exclude(content="").count(),
        [model.objects.count() for model in (Assignment, Revision, Release)],
    ]


def run_until_commit(job, number):
    """Kill it after so many transactions, so that it cannot clean up. Say if it had so many."""
    depth, commits = len(connection.savepoint_ids), []

    def execute(call, sql, *more):
        if len(commits) >= number:
            raise Killed
        if sql.startswith("RELEASE") and len(connection.savepoint_ids) == depth:
            commits.append(sql)
        return call(sql, *more)

    with suppress(Killed), connection.execute_wrapper(execute):
        run(job)
    connection.needs_rollback = False
    return len(commits) == number


@pytest.mark.parametrize("kind", JOBS)
def test_a_job_that_is_killed_after_any_commit_does_its_work_once(in_scope, monkeypatch, kind):
    for module, name in (uploads, "SMALL"), (dataset_jobs, "FEW_TEXTS"), (lineups, "FEW_SEGMENTS"):
        monkeypatch.setattr(module, name, 0)
    job = JOBS[kind](Campaign())
    with undone():
        run_waiting_jobs()
        expected = outcome(job)
    assert expected[0] == ("done", "")
    assert not expected[3], "no row names an upload's file once that is deleted"
    for number in count(1):
        with undone():
            if not run_until_commit(attempt := actions.claim_next(pk=job.pk), number):
                break
            actions.interrupt(attempt, "Its process was killed.")
            run_waiting_jobs()
            assert outcome(job) == expected, f"after commit {number}"
    assert number > 1
