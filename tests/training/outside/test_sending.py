"""An LLM as an experiment, against a local server."""

from io import BytesIO
from itertools import pairwise
from zipfile import ZipFile

import pytest
from django.utils import timezone

from multitext.archives.writing import write_archive
from multitext.drafts.actions.settings import set_drafting
from multitext.engines.llm.destinations import PROTOCOLS
from multitext.errors import RefusalError
from multitext.experiments import actions as experiments
from multitext.experiments.queries import experiment_named
from multitext.jobs.models import Job
from multitext.organizations.actions.organizations import create_organization
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.scopes import scope
from multitext.outside import actions
from multitext.outside.models import Grant
from multitext.outside.sending import SiteGateway
from multitext.preparation.actions import start_run
from multitext.synthesis.tools import translate
from multitext.workflows.actions.projects import create_project
from tests.engines import bitext
from tests.experiments import SOURCE, TARGET, add_corpus, plan, trained
from tests.glossary import term
from tests.jobs import run_waiting_jobs
from tests.llm_server import KEY, LLMServer, failure, offer
from tests.preparation import store, texts_in

TEST, MEMORY = bitext(6, seed=2), bitext(40, seed=0)
ASKED = {"recipe": "llm", "train": (), "test": ["dataset:test"]}


def recipe(settings):
    return f'engine = "llm"\n[settings]\n{settings}'


def run(slug="run", **asked):
    return trained(slug, **ASKED | asked)


def tried(experiment, text="new"):
    job = experiments.start_translation(OPERATOR, experiment, text)
    run_waiting_jobs()
    job.refresh_from_db()
    return job


def resumed(experiment):
    experiments.resume_experiment(OPERATOR, experiment)
    run_waiting_jobs()
    return experiment_named(experiment.slug)


@pytest.fixture
def server(in_scope):
    add_corpus("test", TEST.pairs, is_evaluation=True)
    with LLMServer(lambda line: dict(TEST.pairs).get(line, line.upper())) as server:
        yield server


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_it_is_scored_for_one_request_a_sentence_and_its_key_is_nowhere(server, protocol):
    offer(server, protocol)
    server.script[TEST.sources[2]] += [failure(429), failure(500, f"Lost {KEY}")]
    experiment = run()
    assert experiment.job.error == ""
    assert [(each["use"], round(each["chrf++"])) for each in experiment.scores] == [("test", 100)]
    assert len(server.requests) == Grant.objects.get().requests == 8
    assert tried(experiment).result["translation"] == "NEW"
    assert run("again").scores == experiment.scores
    assert len(server.requests) == 9

    archive = BytesIO()
    write_archive(archive, lambda progress, message: None)
    with experiment.model.open() as model:
        kept = [ZipFile(each) for each in (archive, model)]
        whole = b"".join(each.read(name) for each in kept for name in each.namelist())
    assert b"Requests: 8" in whole
    assert KEY.encode() not in whole
    assert Grant.objects.get().endpoint.sealed_key.encode() not in whole


def test_prompts_draw_on_the_corpora_and_the_glossary_but_on_no_evaluation_set(server):
    offer(server)
    add_corpus("other-test", MEMORY.pairs[:20], is_evaluation=True)
    add_corpus("memory", [*MEMORY.pairs, *TEST.pairs])
    word = TEST.sources[0].split()[0]
    term(word, "ψψψ", source_language=SOURCE, target_language=TARGET)
    experiment = run(recipe="llm-examples", train=["dataset:memory"], dictionary=["glossary"])
    assert experiment.job.error == ""
    assert sorted(server.lines) == sorted(TEST.sources)
    assert f"{word} = ψψψ" in server.requests[0].system
    for request in server.requests:
        assert len(request.examples) == 10
        assert set(request.examples) <= set(MEMORY.pairs[20:])
    assert "dev" not in [each["use"] for each in experiment.counts]


def test_no_schedule_pays_for_a_prompted_model_again(server):
    offer(server)
    add_corpus("memory", MEMORY.pairs)
    model = run(recipe="llm-examples", train=["dataset:memory"])
    project = create_project(OPERATOR, "book", store("book", **{SOURCE: ["One."]}), TARGET)
    with pytest.raises(RefusalError, match="cannot be retrained"):
        set_drafting(OPERATOR, project, model=model, retrain_days=7)


def test_nothing_starts_until_it_is_offered_and_turned_on(server):
    with scope(create_organization("other").pk):
        offer(server, name="theirs")
    for settings in ("", 'endpoint = "theirs"'):
        with pytest.raises(RefusalError, match="is offered no endpoint"):
            run(recipe=recipe(settings))
    offer(server, is_on=False)
    with pytest.raises(RefusalError, match="parrot is turned off"):
        run()
    assert server.requests == []


def test_a_model_stays_with_its_endpoint(server):
    first = offer(server)
    experiment = run()
    offer(server, name="second")
    with pytest.raises(RefusalError, match="Choose an endpoint: parrot, second"):
        run("unsure")
    actions.turn(OPERATOR, first, is_on=False)
    with pytest.raises(RefusalError, match="parrot is turned off"):
        tried(experiment)


def test_a_waiting_job_sends_nothing_once_the_switch_is_off(server):
    grant = offer(server)
    trial = experiments.start_translation(OPERATOR, run(), "new")
    waiting = experiments.start_experiment(OPERATOR, plan(**ASKED)).job
    actions.turn(OPERATOR, grant, is_on=False)
    run_waiting_jobs()
    for job in (trial, waiting):
        job.refresh_from_db()
        assert "is turned off" in job.error
    assert len(server.requests) == 6


def test_drafts_and_machine_made_languages_go_by_the_same_switch(server):
    grant, model = offer(server), run()
    dataset = store("new", **{SOURCE: ["rain"]})
    project = create_project(OPERATOR, "new", dataset, TARGET)
    options = {"model": "run", "language": SOURCE, "into": "", "code": f"{TARGET}_mt"}

    def ask(*, then_on):
        actions.turn(OPERATOR, grant, is_on=True)
        set_drafting(OPERATOR, project, model=model, is_on=True)
        start_run(OPERATOR, translate.TOOL, dataset, {**options, "again": False})
        actions.turn(OPERATOR, grant, is_on=then_on)
        run_waiting_jobs()

    ask(then_on=False)
    assert Job.objects.filter(error__contains="is turned off").count() == 2
    assert server.lines[6:] == []
    ask(then_on=True)
    assert (project.drafts.get().text, texts_in("new")) == ("RAIN", [["rain", "RAIN"]])
    assert server.lines[6:] == ["rain"]


@pytest.mark.parametrize("stop", ["switch", "cancel"])
def test_a_running_job_stops_before_its_next_request_and_resumes(server, monkeypatch, stop):
    grant, keep = offer(server, concurrency=1), SiteGateway.keep

    def keep_and_stop(*arguments):
        keep(*arguments)
        if len(server.requests) == 2 and stop == "switch":
            actions.turn(OPERATOR, grant, is_on=False)
        elif len(server.requests) == 2:
            experiments.cancel_experiment(OPERATOR, experiment_named("run"))

    monkeypatch.setattr(SiteGateway, "keep", keep_and_stop)
    experiment = run()
    assert (len(server.requests), experiment.scores) == (2, [])
    actions.turn(OPERATOR, grant, is_on=True)
    assert resumed(experiment).scores
    assert server.lines == TEST.sources


def test_the_organizations_budget_holds_until_the_operator_raises_it(server):
    grant = offer(server, budget=7)
    server.script[TEST.sources[0]] += [failure(429)] * 3
    experiment = run()
    assert "budget for parrot is too small. It has 0 requests left" in experiment.job.error
    assert not resumed(experiment).scores
    assert len(server.requests) == 7
    actions.offer(OPERATOR, grant.endpoint, 9)
    assert resumed(experiment).scores
    assert len(server.requests) == 9


def test_a_models_budget_holds_over_all_its_jobs(server):
    offer(server)
    experiment = run(recipe=recipe("max_requests = 7"))
    assert tried(experiment, "one").error == ""
    fault = "This model's budget is too small. It has 0 requests left"
    assert fault in tried(experiment, "two").error
    assert tried(experiment, "one").result["translation"] == "ONE"
    assert len(server.requests) == 7


def test_organizations_share_the_rate_but_not_the_answers(server, clock, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: clock.advance(seconds=seconds))
    times = []
    server.on_request = lambda request: times.append(timezone.now())
    endpoint = offer(server, per_minute=1, concurrency=1).endpoint
    run()
    with scope(create_organization("other").pk):
        add_corpus("test", TEST.pairs)
        actions.turn(OPERATOR, actions.offer(OPERATOR, endpoint, 6), is_on=True)
        run()
    assert server.lines == TEST.sources * 2
    assert all((later - earlier).total_seconds() > 30 for earlier, later in pairwise(times))


def test_a_changed_secret_key_is_explained_and_mended_by_entering_the_key(server, settings):
    endpoint = offer(server).endpoint
    settings.SECRET_KEY = "another"
    experiment = run()
    assert "secret key has changed" in experiment.job.error
    assert server.requests == []
    actions.replace_key(OPERATOR, endpoint, KEY)
    assert resumed(experiment).scores
