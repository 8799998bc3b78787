"""One site, with members at work and jobs under way, that suffers a plan's faults in turn."""

import re
import secrets
import time
from contextlib import ExitStack
from dataclasses import dataclass
from urllib.request import Request

import click

from benchmarks.cluster import Cluster
from benchmarks.crowd import Crowd
from benchmarks.faults.database import Database
from benchmarks.faults.diaries import Witness
from benchmarks.faults.disks import Disk
from benchmarks.faults.errands import PATIENCE, Errands
from benchmarks.faults.harms import BACKGROUND, SYNCS, Fault
from tests.product import LOOPBACK, wait_for

SPARE = 3  # two for the browsers, and the author of the translations that the site starts with
LAST_TASK = r"\nmultitext_last_task_seconds (\S+)"
LONG_AGO = "UPDATE jobs_job SET heartbeat_at = '2000-01-01 00:00:00' WHERE state = 'running'"


@dataclass
class Episode:
    """A fault, and when its parts happened."""

    fault: Fault
    jobs: list[int]
    struck_at: float
    mended_at: float = 0
    recovered_at: float = 0


class Trial(ExitStack):
    def __init__(self, folder, plan):
        super().__init__()
        self.plan, self.cluster = plan, Cluster(folder, embedded=plan.embedded)
        self.disks, self.diaries, self.episodes, self.problems = {}, [], [], []

    def run(self):
        self._set_up()
        owner, veteran, reviewer, ahead, behind, *team, _author = self.logins
        urls, self.spare = self.cluster.urls, [ahead, behind]  # these two only translate
        self.errands = self.enter_context(Errands(urls[-1], owner.token, self.plan))
        crowd = Crowd([reviewer, *team], urls, self.plan.interval)
        crowd.phones = [Witness(phone.login, phone.urls) for phone in crowd.phones]
        self.probe = Witness(veteran, urls[:1])
        self.diaries += [phone.diary for phone in (*crowd.phones, self.probe)]
        with crowd:
            self._recover()
            if self.plan.is_quick:
                self.wait_for_the_background()  # which otherwise has time enough to start
            for fault in self.plan.faults:
                self._suffer(fault)

    def acknowledged(self):
        return [each for diary in self.diaries for each in list(diary.submissions.values())]

    def wait_for_the_background(self):
        """Until a worker finishes a task, which beat sends it through the broker."""
        since, token = time.time(), self.cluster.env["MULTITEXT_METRICS_TOKEN"]
        request = Request(
            f"{self.cluster.url}/metrics", headers={"Authorization": f"Bearer {token}"}
        )

        def has_finished_one():
            time.sleep(0.3)
            asked = time.time()
            with LOOPBACK.open(request, timeout=60) as answer:
                silence = re.search(LAST_TASK, answer.read().decode())
            return silence and asked - float(silence[1]) > since

        wait_for(has_finished_one, PATIENCE)

    def _set_up(self):
        cluster, plan = self.cluster, self.plan
        cluster.env |= {
            "MULTITEXT_LOG_DETAILS": "1",
            "MULTITEXT_METRICS_TOKEN": secrets.token_hex(),
        }
        cluster.use_settings(
            f"benchmarks.faults.{'quick_settings' if plan.is_quick else 'settings'}"
        )
        if not plan.is_quick:
            for name in ["home"] if plan.embedded else ["home", "postgresql"]:
                self.disks[name] = self.enter_context(Disk(cluster.folder / name))
            (scratch := cluster.folder / "home/tmp").mkdir()
            cluster.env["TMPDIR"] = str(scratch)
        self.enter_context(cluster)
        self.logins = cluster.populate(segments=plan.segments, team=plan.members + SPARE, grace=0)
        cluster.launch(webs=1 if plan.is_quick else 2)

    def _suffer(self, fault):
        if at_work := [self.errands.begin(kind) for kind in fault.errands]:
            at_work[0].wait()
        click.echo(f"{time.strftime('%X')} {fault.name}", err=True)
        self.episodes.append(episode := Episode(fault, self.errands.running(), time.time()))
        with fault.harm(self):
            if fault.lasts:
                time.sleep(self.plan.hold)
            if fault.stops != SYNCS:
                self._recover()
            if self.plan.is_quick and fault.errands:
                self._change(LONG_AGO)  # in place of the minute until a worker is taken for dead
            episode.mended_at = time.time()
        self._recover()
        if fault.stops == BACKGROUND:
            self.wait_for_the_background()
        episode.recovered_at = time.time()

    def _recover(self):
        """Until a submission is acknowledged. Unlike the crowd, this phone does not back off."""
        self.probe.write()
        wait_for(self.probe.sync)

    def _change(self, statement):
        with Database(self.cluster) as database:
            database.execute(statement)
            database.connection.commit()
