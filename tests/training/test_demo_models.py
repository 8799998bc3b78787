from multitext.drafts.backlog import ready_count
from multitext.drafts.queries import drafting_of
from multitext.experiments.queries import comparisons, with_models
from multitext.jobs.models import Job
from multitext.organizations.models import Organization
from multitext.organizations.scopes import scope
from multitext.site.demo.campaigns import prepare_demo
from multitext.spotchecks.queries import misfits_of
from multitext.workflows.queries import project_named
from tests.jobs import run_waiting_jobs


def test_the_demo_gets_models_drafts_and_spot_checks_after_it_has_opened(
    db, clock, settings, tmp_path
):
    settings.HOME = tmp_path
    prepare_demo()
    with scope(Organization.objects.get().pk):
        run_waiting_jobs()
        assert not with_models()
        clock.advance(seconds=15)
        run_waiting_jobs()
        assert not Job.objects.exclude(state="done")
        assert (with_models().count(), comparisons().count()) == (2, 1)
        spanish = project_named("spanish")
        assert ready_count(drafting_of(spanish)) == 13
        assert misfits_of(spanish)
        assert misfits_of(project_named("nko"))
