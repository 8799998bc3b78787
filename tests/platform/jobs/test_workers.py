"""Jobs on the real worker and beat: embedded, or as processes on Redis."""

import json
import os
import re
import signal
from urllib.parse import urlsplit

from filelock import FileLock

from tests.product import wait_for

CALL = """
from multitext.organizations.scopes import scope
from tests import jobs
with scope(Organization.objects.get().pk):
    print(jobs.%s())
"""


class Site:
    """Jobs and a project are there before any worker is."""

    def __init__(self, product):
        self.product = product
        product.use_settings("tests.quick_beat")
        if redis := product.env.get("REDIS_URL"):
            # A queue of its own, from which no other test's worker takes messages.
            product.env["REDIS_URL"] = urlsplit(redis)._replace(path="/9").geturl()
        product.run("org", "create", "nko")
        self.token = self.call("set_up")
        if redis:
            product.start("beat")
            product.serve()

    def call(self, function):
        return self.product.run("shell", "-v0", "-c", CALL % function).strip()

    def start_worker(self):
        if self.product.env.get("REDIS_URL"):
            return self.product.start("worker", "--concurrency=1")
        self.product.serve()
        return self.product.server

    def get(self, path):
        return json.loads(self.product.request(f"/api/v1/orgs/nko/{path}", self.token)[1])

    def jobs(self):
        return {job["name"]: job for job in self.get("jobs/")["results"]}

    def process_of_attempt(self, attempt):
        def processes():
            return re.findall(r"Process (\d+)", self.jobs()["wait"]["log"])[attempt - 1 :]

        return int(wait_for(processes)[0])


def test_jobs_outlive_their_process_and_their_worker_and_keep_no_task_waiting(product):
    site = Site(product)
    worker = site.start_worker()
    os.kill(site.process_of_attempt(1), signal.SIGKILL)

    assert product.sync("nko", site.token)["assignments"]
    site.process_of_attempt(2)
    wait_for(lambda: site.get("projects/seed/assignments/")["results"][0]["holder"] is None)
    job = site.jobs()["wait"]
    assert (job["state"], job["attempts"], job["progress"]) == ("running", 2, 0.5)

    worker.kill()
    with FileLock(product.folder / "running", timeout=20):  # free once the job's process has ended
        (product.folder / "release").touch()
    site.call("let_heartbeats_lapse")
    site.start_worker()
    wait_for(lambda: len(site.get("jobs/?state=done")["results"]) == 3)

    jobs = site.jobs()
    assert (jobs["wait"]["attempts"], jobs["wait"]["result"]) == (3, {"released": True})
    assert (jobs["crash"]["state"], jobs["crash"]["attempts"]) == ("failed", 1)
    assert "a secret" not in jobs["crash"]["log"]
    assert "a secret" in product.log() + product.log("worker")
    assert jobs["Learn translations from eng_Latn to nqo_Nkoo"]["result"]["phrases"] == 1
    assert site.get("completions/nqo_Nkoo/") == {"words": ["ߖߌ"]}


def test_a_task_in_a_shell_knows_the_sites_broker(product):
    ask = "from multitext.jobs.tasks import run_jobs; print(run_jobs.app.conf.broker_url)"
    broker = product.env.get("REDIS_URL", "memory://localhost")
    assert product.run("shell", "-v0", "-c", ask).strip() == broker
