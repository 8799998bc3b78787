"""Uploaded outputs, and comparisons on corrected references and across beams."""

import csv
import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from sacrebleu import CHRF

from multitext.engines.material import Direction
from multitext.errors import RefusalError
from multitext.experiments import actions, queries, uploads
from multitext.experiments.comparing.corrections import corrected_in
from multitext.experiments.corpora import corpora
from multitext.experiments.loading import model_of
from multitext.experiments.models import Experiment
from multitext.experiments.outputs import Output, outputs_of
from multitext.formats.sources import Source
from multitext.jobs.models import Job
from multitext.organizations.permissions import OPERATOR
from tests import campaign
from tests.engines import DIRECTION
from tests.experiments import SOURCE, TARGET, add_corpus, add_made_up, trained
from tests.jobs import run_waiting_jobs

pytestmark = pytest.mark.usefixtures("in_scope")

MODELS = "/orgs/nko/models/"
PAIRS = [("One\nmoon.", "ένα φεγγάρι"), ("Two suns.", "δύο ήλιοι"), ("Three stars.", "τρία άστρα")]
SOURCES, TARGETS = map(list, zip(*PAIRS, strict=True))
UNTUNED = 'engine = "phrase-based"\n[settings]\ntuning_rounds = 0\ntransliterate = false\nbeam = 4'


def upload(content, slug="theirs", test="dataset:test", name="out.txt", **options):
    file = Source(name, lambda: io.BytesIO(content))
    return uploads.upload_output(OPERATOR, test, DIRECTION, file, slug=slug, **options)


def compared(runs, *arguments, **options):
    job = actions.start_comparison(OPERATOR, runs, *arguments, **options)
    run_waiting_jobs()
    job.refresh_from_db()
    return job


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("ένα\n\nτρία".encode(), {}),
        ("ένα \r\n\r\nτρία\r\n\r\n \r\n".encode("utf-8-sig"), {}),
        ("ένα\r\rτρία\r".encode("utf-16"), {}),
        ("ένα\n\nτρία\n".encode("cp1253"), {"encoding": "cp1253"}),
    ],
)
def test_an_output_is_read_as_editors_save_it(content, options):
    add_corpus("test", PAIRS)
    assert outputs_of(upload(content, **options))[0].texts == ["ένα", "", "τρία"]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("a\nb\u2028c\n".encode(), {}, "out.txt has 2 lines but needs 3"),
        (b"a\nb\nc\n\nd\n\n", {}, "out.txt has 5 lines but needs 3"),
        (b"\n\n\n", {}, "holds no text"),
        (b"a\n\xe9\nc", {}, "is not utf-8 text near line 2"),
        (b"a\nb\nc", {"name": "out.docx"}, "is not a line file"),
        (b"a\nb\n" + b"c " * 1001, {}, "too long to score"),
        (b"a\nb\nc", {"test": "dataset:other"}, "no corpus"),
    ],
    ids=range(7),
)
def test_a_file_that_does_not_fit_is_refused_and_leaves_nothing(content, options, cause):
    add_corpus("test", PAIRS)
    with pytest.raises(RefusalError, match=cause):
        upload(content, **options)
    assert (Experiment.objects.count(), Job.objects.count()) == (0, 0)


def test_an_output_goes_from_the_sources_to_a_table_of_original_and_corrected_scores(client, cast):
    client.force_login(cast.coordinator.user)
    better = [TARGETS[0], "δύο λαμπροί ήλιοι", TARGETS[2]]
    add_corpus("test", PAIRS)
    add_corpus("better", zip(SOURCES, better, strict=True))
    test = {"test": "dataset:test", "source": SOURCE, "target": TARGET, "encoding": "UTF-8"}
    sources = client.post(MODELS + "upload/", test | {"sources": ""}).getvalue()
    assert sources == b"One moon.\nTwo suns.\nThree stars.\n"

    def send(slug, lines):
        file = SimpleUploadedFile("out.txt", "\n".join(lines).encode())
        return client.post(MODELS + "upload/", test | {"slug": slug, "file": file})

    assert "has 2 lines but needs 3" in send("short", better[:2]).text
    send("old", TARGETS)
    job_page = send("new", better).url
    run_waiting_jobs()
    page = client.get(job_page, follow=True).text
    assert ("chrF++" in page, "Try it" in page, "Resume" in page) == (True, False, False)
    with pytest.raises(RefusalError, match="is an uploaded output"):
        actions.start_translation(OPERATOR, queries.experiment_named("new"), "Moon.")

    asked = {"experiments": ["old", "new"], "corrected": "dataset:better"}
    job_page = client.post(MODELS + "comparisons/", asked).url
    run_waiting_jobs()
    page = client.get(job_page, follow=True)
    assert "Changed references: 1. Changed sources: 0." in page.text
    assert page.text.count("By the correction") == 6
    path = page.request["PATH_INFO"]
    assert path in client.get(MODELS).text

    table = csv.DictReader(io.StringIO(client.get(path + "file/").getvalue().decode("utf-8-sig")))
    found = {(e["system"], e["references"]): e for e in table if e["metric"] == "chrf++"}
    wanted = CHRF(word_order=2).corpus_score(TARGETS, [better]).score
    assert float(found["old", "corrected"]["score"]) == pytest.approx(wanted, abs=1e-3)
    assert float(found["old", "corrected"]["correction_delta"]) == pytest.approx(wanted - 100, 1e-3)
    assert float(found["new", "corrected"]["delta"]) == pytest.approx(100 - wanted, 1e-3)
    assert "nw:2" in found["new", "original"]["signature"]
    [direction] = json.loads(client.get(path + "file/?format=json").getvalue())
    assert direction["scores"][1]["corrected"]["chrf++"] == 100


def test_a_model_translates_again_for_other_beams_and_corrected_sources_but_an_upload_cannot():
    add_made_up()
    model = trained(recipe=UNTUNED)
    [test] = outputs_of(model)
    upload("\n".join(test.texts).encode(), test="experiment:run")
    sources = [test.sources[1], *test.sources[1:]]
    add_corpus("better", list(zip(sources, test.references, strict=True))[::-1])
    run_waiting_jobs()

    job = compared([model, queries.experiment_named("theirs")], "dataset:better", [4, 1])
    [table] = job.result["directions"]
    own, greedy, theirs = table["scores"]
    assert [each["beam"] for each in table["scores"]] == [4, 1, None]
    assert (job.lane, table["changes"]) == ("long", {"sources": 1, "references": 0, "missing": 0})
    with model_of(model) as loaded:
        texts = loaded.translate(sources, DIRECTION, 1)
    wanted = CHRF(word_order=2).corpus_score(texts, [test.references]).score
    assert greedy["corrected"]["chrf++"] == pytest.approx(wanted)
    assert own["corrected"]["correction"]["deltas"]["chrf++"] < 0
    assert theirs["read_original_sources"]
    assert set(theirs["p_values"].values()) == {1}


def test_what_cannot_be_compared_is_refused_with_its_cause():
    add_corpus("test", PAIRS)
    add_corpus("unrelated", [(f"Other {n}.", f"άλλο {n}") for n in range(3)])
    run = upload(b"a\nb\nc")
    with pytest.raises(RefusalError, match="has no scores yet"):
        compared([run], "dataset:test")
    run_waiting_jobs()
    run.refresh_from_db()
    assert "has none of the segments" in compared([run], "dataset:unrelated").error
    for beams, cause in {(2,): "None of these systems", (0,): "each from 1 to 200"}.items():
        with pytest.raises(RefusalError, match=cause):
            compared([run], beams=beams)


def test_segments_are_aligned_by_id_even_where_both_sides_changed():
    add_corpus("better", [("A moon.", "μια σελήνη"), *PAIRS[1:]])
    test = Output(DIRECTION, SOURCES, TARGETS, [], ["1", "2", "3"])
    found = corrected_in(corpora()["dataset:better"], test)
    assert found.counts == {"sources": 1, "references": 1, "missing": 0}


def test_a_removed_line_shifts_no_segment():
    pairs = [(f"Source {n}.", f"στόχος {n}") for n in range(10)]
    add_corpus("better", [*pairs[:7], (pairs[8][0], "νέος"), pairs[9]])
    sources, references = map(list, zip(*pairs, strict=True))
    test = Output(DIRECTION, sources, references, [], [str(n) for n in range(1, 11)])
    found = corrected_in(corpora()["dataset:better"], test)
    assert found.references == [*references[:8], "νέος", references[9]]
    assert found.counts == {"sources": 0, "references": 1, "missing": 1}


def test_a_correction_project_gives_what_it_has_finished():
    team = campaign.Campaign(segments=2, workflow="correction", spot_check_percent=0)
    team.team(binta=3)
    team.submit(by="binta", text="New 1.")
    direction = Direction("eng_Latn", campaign.TARGET)
    test = Output(direction, campaign.sentences(2), ["Old 1.", "Old 2."], [], ["1", "2"])
    found = corrected_in(corpora()["project:seed"], test)
    assert (found.references, found.counts["missing"]) == (["New 1.", "Old 2."], 1)
