"""Once a trial's jobs have had their time: its problems, and its rows of the table."""

from itertools import islice, pairwise

from benchmarks.faults import audit
from benchmarks.faults.database import Database
from benchmarks.faults.errands import PATIENCE
from benchmarks.faults.harms import SYNCS
from tests.product import wait_for

HEADER = [
    *("Fault", "Acknowledged", "Lost", "Doubled", "Failed syncs", "Seconds to recover"),
    *("Jobs running", "Started again", "Seconds until they are done"),
]
SHOWN = 5
LAST = "(SELECT max(id) FROM workflows_revision)"
PLANTED = {
    "a changed text": f"UPDATE workflows_revision SET text = 'Another.' WHERE id = {LAST}",
    "a wrong date": f"UPDATE workflows_revision SET created_at = '2000-01-01' WHERE id = {LAST}",
    "a doubled text": f"""
        INSERT INTO workflows_suggestion
          (organization_id, assignment_id, author_id, text, created_at, is_accepted)
        SELECT organization_id, assignment_id, author_id, text, created_at, false
        FROM workflows_revision WHERE id = {LAST}""",
}


class Verdict:
    def __init__(self, trial):
        self.trial, self.told = trial, trial.acknowledged()
        self.problems = [*trial.problems, *trial.errands.problems()]
        trial.wait_for_the_background()
        with Database(trial.cluster) as database:
            begun = len(database.jobs())  # beat may begin more at any time
            wait_for(lambda: all(job.finished_at for job in database.jobs()[:begun]), PATIENCE)
            self.jobs = database.jobs()[:begun]
            self.texts = database.texts()
            self.problems += self._unnoticed(database)
        paid = audit.payroll(trial.cluster, self.told)
        for check in (
            *self._checks_of(self.texts),
            audit.refused(self.told),
            audit.shared_rounds(trial.diaries),
            audit.mispaid(self.told, paid),
            audit.doctors_faults(trial.cluster),
            (f"{job.name} is {job.state}: {job.log}" for job in self.jobs if job.state != "done"),
            (f"{each.username} has work unsent" for each in trial.diaries if each.unanswered),
            (f"{name} has stopped" for name, s in trial.cluster.servers.items() if not s.family()),
        ):
            self.problems += islice(check, SHOWN)
        ends = pairwise([*(each.struck_at for each in trial.episodes), float("inf")])
        self.rows = [
            self._row(each, *span) for each, span in zip(trial.episodes, ends, strict=True)
        ]
        earned = audit.earned(self.told)
        self.summary = (
            f"{trial.cluster.folder.name}: {len(self.told):,} acknowledged, "
            f"{sum(job.state == 'done' for job in self.jobs)} of {len(self.jobs)} jobs done, "
            f"{earned.total()} EUR earned and {sum(paid[name] for name in earned)} owed, "
            f"{len(self.problems)} problems."
        )

    def _checks_of(self, texts):
        return [each(self.told, texts) for each in (audit.miscounted, audit.unsent, audit.misdated)]

    def _unnoticed(self, database):
        """A check that cannot fail proves nothing, so faults are planted and rolled back."""
        for name, statement in PLANTED.items():
            database.execute(statement)
            if not any(any(check) for check in self._checks_of(database.texts())):
                yield f"The audit does not notice {name}"
            database.connection.rollback()

    def _row(self, episode, start, end):
        """It covers what was first sent from this fault until the next."""
        fault = episode.fault
        copies = [
            audit.copies(each, self.texts) for each in self.told if start <= each.sent_at < end
        ]
        failed = [how for d in self.trial.diaries for at, how in d.failures if start <= at < end]
        if wrong := {
            how for how in failed if fault.stops != SYNCS or (how.isdigit() and how != "503")
        }:
            self.problems.append(f"{fault.name}: syncs failed with {sorted(wrong)}")
        jobs = [job for job in self.jobs if job.id in episode.jobs]
        again = sum("It will start again." in job.log for job in jobs)
        done = max((max(job.finished_at - episode.mended_at, 0) for job in jobs), default=None)
        return [
            fault.name,
            *(
                f"{n:,}"
                for n in (len(copies), copies.count(0), sum(n > 1 for n in copies), len(failed))
            ),
            f"{episode.recovered_at - episode.mended_at:.1f}" if fault.stops else "",
            *([str(len(jobs)), str(again), f"{done:.0f}"] if jobs else [""] * 3),
        ]
