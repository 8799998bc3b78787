"""Machine-made languages and synthetic datasets on the site."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.core.exceptions import ValidationError

from multitext.datasets.actions import change_dataset, import_dataset
from multitext.datasets.metadata import attach_metadata
from multitext.datasets.queries import dataset_named, table_of
from multitext.errors import RefusalError
from multitext.experiments.training.snapshots import take_snapshot
from multitext.formats.output import save, spool
from multitext.formats.reading import read
from multitext.formats.registry import FORMATS
from multitext.handover.spreadsheets.taking import take_sheet
from multitext.jobs.models import Job
from multitext.memory.pairs import pairs_of
from multitext.memory.queries import concordance, look_up
from multitext.organizations.actions.members import qualify
from multitext.organizations.permissions import OPERATOR
from multitext.preparation.actions import start_run
from multitext.preparation.registry import TOOLS
from multitext.workflows import versions
from multitext.workflows.actions.projects import create_project
from multitext.workflows.sync.exchange import sync
from tests.engines import DIRECTION, HELD_OUT
from tests.experiments import SOURCE, TARGET, add_corpus, add_made_up, plan, trained
from tests.jobs import run_waiting_jobs
from tests.preparation import origins_in, store, texts_in

pytestmark = pytest.mark.usefixtures("in_scope")


@pytest.fixture
def model(in_scope):
    add_made_up(100)
    store("book", **{SOURCE: HELD_OUT.sources})
    return trained("there")


def refusal(tool, dataset, **options):
    with pytest.raises(ValidationError) as refused:
        TOOLS[tool].form.read(dataset_named(dataset), options)
    return " ".join(refused.value.messages)


def test_a_machine_made_language_is_a_labelled_source_with_its_model_on_record(model, cast, client):
    client.force_login(cast.coordinator.user)
    page = "/orgs/nko/datasets/book/tools/translate/"
    defaults = client.get(page).context["form"].defaults()
    job = client.post(page, {name: value for name, value in defaults.items() if value})
    assert Job.objects.get(finished_at=None).lane == "long"
    run_waiting_jobs()
    assert "model there (dictionary)" in client.get(job.url, follow=True).text
    book = dataset_named("book")
    assert origins_in("book") == {SOURCE: "imported", TARGET: "machine"}
    assert book.columns.get(language=TARGET).provenance["options"]["model"] == "there"
    assert [source for source, made in texts_in("book") if made] == HELD_OUT.sources

    project = create_project(OPERATOR, "book", book, "nqo_Nkoo")
    qualify(OPERATOR, cast.translator, "nqo_Nkoo", sources=[TARGET])
    assert sync(cast.translator).leases[0].sources.origins == {TARGET: "machine"}
    assert b"machine_made" in take_sheet(cast.translator, "csv")
    assert "machine-made" in client.get("/orgs/nko/projects/book/segments/1/").text
    for table in (table_of(book), versions.table_of(project, with_sources=True)):
        assert {row.metadata["machine_made"] for row in table.rows} == {TARGET}
    assert not {source for source, _ in pairs_of(*DIRECTION)} & set(HELD_OUT.sources)


def test_only_a_machine_made_language_is_ever_replaced_and_only_on_request(model, command):
    assert f"has {TARGET} already" in refusal("translate", "made-up", again=True)
    assert f"{TARGET}: machine" in command("tool run nko/book translate")
    before = dataset_named("book").columns.get(language=TARGET).pk
    assert "Or have it replaced" in refusal("translate", "book")
    command("tool run nko/book translate again=true")
    assert dataset_named("book").columns.get(language=TARGET).pk != before
    create_project(OPERATOR, "book", dataset_named("book"), "nqo_Nkoo")
    assert "People write nqo_Nkoo" in refusal("translate", "book", code="nqo_Nkoo")
    assert "Choose one of the directions" in refusal("translate", "made-up", language=TARGET)
    assert "takes a number" in command("tool run nko/book translate again=yes", refused=True)
    assert "there" in command("tool options nko/book translate")


def test_an_evaluation_set_gets_no_draft_under_another_code(model):
    book = dataset_named("book")
    create_project(OPERATOR, "book", book, TARGET)
    assert TOOLS["translate"].form.read(book, {"code": f"{TARGET}_mt"})
    change_dataset(OPERATOR, book, is_evaluation=True)
    assert "gets no drafts" in refusal("translate", "book", code=f"{TARGET}_mt")


@pytest.mark.parametrize("format", FORMATS)
def test_the_label_survives_an_export_and_an_import(format, tmp_path):
    made = store("made", origins={"fra_Latn": "machine"}, eng_Latn=["Water."], fra_Latn=["Eau."])
    path = tmp_path / ("out" if format == "lines" else f"out{FORMATS[format].suffix}")
    save(table_of(made), FORMATS[format], path)
    assert import_dataset(OPERATOR, "again", read([path])).metadata_names == []
    assert origins_in("again") == origins_in("made")
    if format == "lines":
        with spool(table_of(made), FORMATS[format]) as file, ZipFile(file) as archive:
            assert archive.read("metadata.tsv") == b"machine_made\nfra_Latn\n"


def test_back_translations_spare_evaluation_sets_and_reach_training_tagged(model, command):
    store("test", is_evaluation=True, **{SOURCE: HELD_OUT.sources[:2]})
    assert "never made from an evaluation set" in refusal("back-translate", "test")
    run = json.loads(command("tool run nko/book back-translate slug=more --json"))
    assert run["counts"] == {"dropped": {"same": 2}, "changed": {"back-translation": 28}}
    assert origins_in("more") == {TARGET: "synthetic", SOURCE: "imported"}

    asked = plan(directions=[DIRECTION.backwards], train=["dataset:made-up", "dataset:more"])
    tags = {e.name: e.is_back_translated for e in take_snapshot(asked)[0].material.train}
    assert tags == {"dataset:made-up": False, "dataset:more": True}
    assert "are marked" in refusal("back-translate", "more")
    with pytest.raises(RefusalError, match="take the mark off"):
        attach_metadata(OPERATOR, dataset_named("more"), [{"title": "x"}] * 28)
    command("dataset export nko/more --format lines --output out")
    import_dataset(OPERATOR, "again", read([Path("out")]))
    assert origins_in("again") == origins_in("more")


def test_a_dataset_that_becomes_an_evaluation_set_while_the_job_waits_gives_nothing(model):
    book, tool = dataset_named("book"), TOOLS["back-translate"]
    job = start_run(OPERATOR, tool, book, tool.form.read(book, {}))
    change_dataset(OPERATOR, book, is_evaluation=True)
    run_waiting_jobs()
    assert "evaluation set" in Job.objects.get(pk=job.pk).error


def test_a_round_trip_needs_a_way_back_and_is_synthetic(model, command, cast, client):
    assert f": {SOURCE} → " in refusal("round-trip", "book")
    trained("back", directions=[DIRECTION.backwards])
    run = json.loads(command("tool run nko/book round-trip model=there back=back slug=more --json"))
    assert [each["name"].split()[1] for each in run["inputs"][1:]] == ["there", "back"]
    assert origins_in("more") == {SOURCE: "synthetic"}
    client.force_login(cast.coordinator.user)
    assert "Changed texts" in client.get(f"/orgs/nko/datasets/tool-runs/{run['id']}/").text


def test_only_a_listed_language_model_fills_masks(settings, masked_model, command):
    store("meals", eng_Latn=["Awa drinks 7 water."], bam_Latn=["Awa bɛ ji min."])
    settings.PRETRAINED_MODELS = [str(masked_model)]  # those are for translating
    assert "not one of the available" in refusal("mask", "meals", model=str(masked_model))
    settings.MASKED_MODELS = [str(masked_model)]
    command("tool run nko/meals mask copies=8 slug=more")
    assert texts_in("more")[1:] == [["Awa drinks 7 milk.", "Awa bɛ ji min."]]
    assert origins_in("more") == {"eng_Latn": "synthetic", "bam_Latn": "imported"}


def test_the_dataset_that_was_split_keeps_its_test_sentences_from_the_memory(command):
    add_corpus("whole", HELD_OUT.pairs)
    command("tool run nko/whole split")
    [(source, target), *_], [(known, _), *_] = texts_in("whole-test"), texts_in("whole-train")

    def found(text, own=None):
        return text in [each.source for each in look_up(*DIRECTION, [text], 5, own)[0]]

    assert (found(known), found(source)) == (True, False)
    assert found(source, own=dataset_named("whole-test").pk)
    assert not concordance(*DIRECTION, target, keep_marks=True, limit=5)
    assert (source, target) not in set(pairs_of(*DIRECTION))
