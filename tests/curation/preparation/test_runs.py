"""What holds for a run of any tool."""

import subprocess
import sys
from importlib.metadata import version

import pytest
from django.core.exceptions import ValidationError

from multitext.datasets import storing
from multitext.datasets.actions import delete_dataset
from multitext.datasets.models import Column, Dataset, Segment
from multitext.datasets.queries import dataset_named
from multitext.errors import RefusalError
from multitext.organizations.models import Event
from multitext.organizations.permissions import OPERATOR
from multitext.preparation import bench, ledger, queries
from multitext.preparation.actions import discard_old_runs
from multitext.preparation.models import Run, RunNote
from multitext.preparation.registry import TOOLS
from tests.preparation import RAW, notes_in, origins_in, store, texts_in, unlike


def test_a_new_dataset_records_how_it_was_made(use):
    store("raw", eng_Latn=unlike(20))
    run = use("split", "raw", seed=7)
    record = dataset_named("raw-dev").provenance
    assert (record["tool"], record["seed"], record["run"]) == ("split", 7, run.pk)
    assert (record["options"], record["multitext"]) == (run.options, version("multitext"))
    [source] = record["inputs"]
    assert (source["dataset"], source["version"], source["segments"]) == ("raw", 1, 20)
    assert Event.objects.get(action="dataset.tool").details["run"] == run.pk
    assert [list(queries.runs_with(dataset_named(s))) for s in ("raw", "raw-dev")] == [[run]] * 2


def test_a_checksum_tells_contents_apart_and_not_names(use):
    for slug, text in {"one": "Ji.", "same": "Ji.", "other": "Jɛ."}.items():
        store(slug, bam_Latn=[text])
    one, same, other = (use("clean", s).inputs[0]["sha256"] for s in ("one", "same", "other"))
    assert one == same != other


def test_every_segment_is_kept_or_listed_and_the_source_stays(use, monkeypatch):
    monkeypatch.setattr(ledger, "BATCH_NOTES", 1)
    store("raw", **RAW)
    before = texts_in("raw")
    run = use("clean", "raw")
    assert texts_in("raw") == before
    assert texts_in("raw-clean") == [["The water is cold.", "Ji ka suma."], before[1]]
    assert notes_in(run) == [("raw", "3", "dropped", "duplicate"), ("raw", "4", "dropped", "empty")]
    assert run.counts == {"dropped": {"duplicate": 1, "empty": 1}, "changed": {"spaces": 1}}


def test_when_nothing_is_left_the_list_says_why_and_no_dataset_is_made(use):
    store("raw", **RAW)
    run = use("clean", "raw", min_words=100)
    assert (run.outputs, run.notes.count(), Dataset.objects.count()) == ([], 4, 1)


@pytest.mark.parametrize("step", ["append_segments", "switch"])
def test_a_split_that_fails_at_its_last_part_leaves_nothing(attempt, monkeypatch, step):
    store("raw", eng_Latn=unlike(20))
    real = getattr(storing, step)

    def fail_on_test(dataset, *more, **named):
        if dataset.slug == "raw-test":
            raise RefusalError("The disk is full.")
        return real(dataset, *more, **named)

    monkeypatch.setattr(storing, step, fail_on_test)
    assert attempt("split", "raw").error == "The disk is full."
    counts = [model.objects.count() for model in (Dataset, Column, Segment, Run)]
    assert counts == [1, 1, 20, 0]


def test_a_failure_takes_its_notes_along(attempt, monkeypatch):
    monkeypatch.setattr(ledger, "BATCH_NOTES", 1)
    store("raw", **RAW)
    monkeypatch.setattr(storing, "switch", None)
    assert attempt("clean", "raw").state == "failed"
    assert (RunNote.objects.count(), Run.objects.count(), Dataset.objects.count()) == (0, 0, 1)


@pytest.mark.parametrize("tool", ["clean", "sentences", "split", "augment"])
def test_marks_are_handed_on(use, tool):
    origins = {"eng_Latn": "synthetic", "fra_Latn": "machine", "bam_Latn": "imported"}
    lines = unlike(60)
    store("raw", True, origins, eng_Latn=lines[:20], fra_Latn=lines[20:40], bam_Latn=lines[40:])
    slugs = [output["dataset"] for output in use(tool, "raw").outputs]
    assert slugs
    for slug in slugs:
        assert (dataset_named(slug).is_evaluation, origins_in(slug)) == (True, origins)


@pytest.mark.parametrize("tool", ["align", "pivot"])
def test_the_marks_of_every_input_count(use, tool):
    store("one", eng_Latn=["Water."], fra_Latn=["Eau."])
    store("two", True, {"eng_Latn": "machine"}, eng_Latn=["Water."], bam_Latn=["Ji."])
    use(tool, "one", others=["two"], slug="both")
    assert dataset_named("both").is_evaluation
    assert origins_in("both")["eng_Latn"] == "machine"


def test_a_tool_that_holds_its_inputs_refuses_too_many(attempt, monkeypatch):
    monkeypatch.setattr(bench, "MAX_HELD_TEXTS", 7)
    store("raw", **RAW)
    assert "at most 7 texts, and these are 8" in attempt("split", "raw").error


def test_a_name_that_is_free_is_suggested_and_a_taken_one_refused(use):
    store("raw", eng_Latn=unlike(20))
    store("raw-test", eng_Latn=["Taken."])
    assert use("split", "raw").outputs[0]["dataset"] == "raw-2-train"
    with pytest.raises(ValidationError, match="already a dataset named raw-test"):
        use("split", "raw", slug="raw")


@pytest.mark.parametrize(
    ("tool", "options", "cause"),
    [
        ("clean", {"step": ["nfc"]}, "no such option"),
        ("clean", {"steps": "nfc"}, "Give a list"),
        ("clean", {"steps": []}, "Choose a step"),
        ("clean", {"loose": "no"}, "true or false"),
        ("clean", {"min_words": 9, "max_words": 3}, "above the highest"),
        ("clean", {"languages": ["fra_Latn"]}, "fra_Latn is not one"),
        ("split", {"seed": [1]}, "Give a number"),
        ("split", {"slug": 5}, "Give a text"),
        ("align", {"others": ["raw"]}, "raw is not one"),
        ("augment", {"operations": ["replace"]}, "synonyms"),
        ("transliterate", {"table": "nko-latin"}, "cannot read eng_Latn"),
        ("transliterate", {"rules": "Latn\tNkoo\na b\tc"}, "Line 2"),
        ("edits", {}, "required"),
    ],
)
def test_bad_options_are_refused_before_a_job_starts(in_scope, tool, options, cause):
    with pytest.raises(ValidationError, match=cause):
        TOOLS[tool].form.read(store("raw", **RAW), options)


def test_a_run_is_kept_while_one_of_its_datasets_is(use, clock):
    store("raw", **RAW)
    run = use("clean", "raw")
    clock.advance(days=2)
    delete_dataset(OPERATOR, dataset_named("raw"))
    discard_old_runs()
    assert queries.datasets_left(queries.run_numbered(run.pk)) == ["raw-clean"]
    delete_dataset(OPERATOR, dataset_named("raw-clean"))
    discard_old_runs()
    assert (Run.objects.count(), RunNote.objects.count()) == (0, 0)


def test_the_forms_and_pages_load_no_numerical_library():
    code = (
        "import django, sys; django.setup(); import multitext.web.views.tools, "
        "multitext.web.templatetags.tools, multitext.preparation.api.views; "
        "print(*{'numpy', 'scipy', 'gensim', 'sklearn'} & set(sys.modules))"
    )
    found = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert found.stdout == "\n"
