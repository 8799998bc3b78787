"""What beat sends, and how many seconds apart."""

CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"  # fixed intervals need no state file
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": seconds, "options": {"expires": seconds}}
    for task, seconds in {
        "multitext.workflows.tasks.manage_tasks": 15,
        "multitext.workflows.tasks.manage_workflows": 300,
        "multitext.jobs.tasks.run_jobs": 15,
        "multitext.jobs.tasks.discard_old_files": 3600,
        "multitext.reports.tasks.tally_revisions": 20,
        "multitext.oversight.tasks.discard_old_scans": 3600,
        "multitext.preparation.tasks.discard_old_runs": 3600,
        "multitext.payroll.tasks.book_work": 60,
        "multitext.lexicon.tasks.plan_learning": 20,
        "multitext.datasets.tasks.discard_abandoned_imports": 3600,
        "multitext.glossary.tasks.discard_abandoned_dictionaries": 3600,
        "multitext.drafts.tasks.tend_drafts": 20,
        "multitext.drafts.tasks.plan_retraining": 600,
    }.items()
}
