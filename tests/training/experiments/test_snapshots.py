from uuid import NAMESPACE_URL, uuid5

import pytest

from multitext.datasets.actions import delete_dataset, import_dataset
from multitext.errors import RefusalError
from multitext.experiments.actions import start_experiment
from multitext.experiments.corpora import corpora
from multitext.experiments.queries import experiment_named
from multitext.experiments.training.snapshots import take_snapshot
from multitext.glossary.actions.dictionaries import import_dictionary
from multitext.jobs.actions import claim_next
from multitext.jobs.running import run
from multitext.organizations.permissions import OPERATOR
from multitext.releases.actions import create_release
from multitext.workflows.actions.projects import create_project
from multitext.workflows.actions.rewrites import Change, rewrite
from multitext.workflows.models import Revision
from tests import campaign
from tests.areas.releases import TERMS
from tests.engines import DIRECTION, bitext
from tests.experiments import SOURCE, SPECK, TARGET, add_corpus, add_made_up, plan
from tests.jobs import run_waiting_jobs

pytestmark = pytest.mark.usefixtures("in_scope")

DEV = ("The rain came early this year in the north.", "dev")
TEST = ("Nobody had seen the river stand so high.", "test")
OWN = ("Something else altogether.", "kept")
SCORED = {"dev": ["dataset:dev"], "test": ["dataset:test"]}


@pytest.fixture
def scored():
    add_corpus("dev", [DEV])
    add_corpus("test", [TEST])


def pairs(bitexts):
    return [pair for each in bitexts for pair in each.pairs]


def losses(counts):
    return {(e["corpus"], e["use"]): (e["segments"], e["overlap"], e["evaluation"]) for e in counts}


def test_what_overlaps_dev_or_test_on_either_side_is_left_out_and_counted(scored):
    near = ("the rain came early this year in the North!!", "other")
    add_corpus("made-up", [OWN, near, ("Other words.", "TEST"), ("Untranslated.", "")])
    import_dataset(OPERATOR, "mono", campaign.table(**{TARGET: ["test", "more"]}))
    snapshot, counts = take_snapshot(plan(mono=["dataset:mono"], **SCORED))
    assert pairs(snapshot.material.train) == [OWN]
    assert snapshot.material.mono[0].lines == ["more"]
    assert losses(counts)["dataset:made-up", "train"] == (1, 2, 0)
    assert losses(counts)["dataset:mono", "mono"] == (1, 1, 0)


def test_an_evaluation_set_stays_out_of_training_and_so_do_copies_of_it(scored):
    secret = ("A sentence of the benchmark.", "secret")
    add_corpus("benchmark", [secret], is_evaluation=True)
    add_corpus("made-up", [OWN, secret])
    snapshot, counts = take_snapshot(plan(train=["dataset:made-up", "dataset:benchmark"], **SCORED))
    assert pairs(snapshot.material.train) == [OWN]
    assert losses(counts)["dataset:made-up", "train"] == (1, 0, 1)
    assert losses(counts)["dataset:benchmark", "train"] == (0, 0, 1)


def test_tuning_never_sees_a_test_segment():
    add_corpus("dev", [DEV, TEST])
    add_corpus("test", [TEST], is_evaluation=True)
    add_corpus("made-up", [OWN])
    snapshot, _ = take_snapshot(plan(**SCORED))
    assert (pairs(snapshot.material.dev), pairs(snapshot.test)) == ([DEV], [TEST])


def test_without_dev_and_test_data_the_same_segments_are_held_out_in_every_direction_and_run():
    add_made_up()
    one_way, counts = take_snapshot(plan())
    both_ways, _ = take_snapshot(plan(SPECK, [DIRECTION, DIRECTION.backwards]))
    forward, backward = both_ways.test
    assert forward.pairs == backward.backwards.pairs == pairs(one_way.test)
    parts = [set(pairs(e)) for e in (one_way.material.train, one_way.material.dev, one_way.test)]
    assert sum(map(len, parts)) == len(set.union(*parts))
    assert [(e["use"], e["segments"]) for e in counts if e["is_held_out"]] == [
        ("dev", 9),
        ("test", 10),
    ]


def test_a_machines_text_is_never_held_out_as_a_reference():
    add_corpus("made-up", bitext(100, seed=0).pairs, origins={TARGET: "machine"})
    with pytest.raises(RefusalError, match="No “Test” segment is left from qaa_Latn"):
        take_snapshot(plan())


def test_a_machines_text_is_still_no_reference_when_a_correction_approves_it():
    dataset = add_corpus("made-up", bitext(40, seed=0).pairs, origins={TARGET: "machine"})
    project = create_project(OPERATOR, "fix", dataset, TARGET, "correction")

    def approve(pk, past):
        return [Change(Revision.Origin.IMPORT, past.latest, past.history, closes=True)]

    rewrite(project, set(dataset.segments.values_list("pk", flat=True)), approve, None)
    assert len(list(corpora()["project:fix"].pairs(DIRECTION))) == 40
    with pytest.raises(RefusalError, match="No “Test” segment is left"):
        take_snapshot(plan(train=["project:fix"]))


def test_directions_share_their_held_out_rows_but_for_those_that_a_machine_made():
    rows = [[uuid5(NAMESPACE_URL, f"{n} {side}").hex for n in range(100)] for side in range(3)]
    texts = campaign.table(**dict(zip((SOURCE, TARGET, "fra_Latn"), rows, strict=True)))
    import_dataset(OPERATOR, "made-up", texts)
    directions = [DIRECTION, (SOURCE, "fra_Latn"), (TARGET, "fra_Latn")]
    snapshot, _ = take_snapshot(plan(SPECK, directions))
    assert [len(each.pairs) for each in snapshot.test] == [5, 5, 5]

    others = [[text[::-1] for text in column] for column in rows]
    texts = campaign.table(**dict(zip((SOURCE, TARGET, "fra_Latn"), others, strict=True)))
    import_dataset(OPERATOR, "machine", texts, origins={"fra_Latn": "machine"})
    snapshot, _ = take_snapshot(plan(SPECK, directions, ["dataset:made-up", "dataset:machine"]))
    assert [e.direction for e in snapshot.test if e.name == "dataset:machine"] == [DIRECTION]


def test_test_data_that_is_too_long_to_score_is_refused_before_training():
    add_made_up()
    add_corpus("test", [("word " * 1001, "test")])
    with pytest.raises(RefusalError, match="A line of dataset:test has more than 1,000 words"):
        take_snapshot(plan(test=["dataset:test"]))


def test_a_project_gives_its_finished_texts_and_a_release_those_of_its_moment():
    team = campaign.Campaign(segments=3)
    team.team(awa=0, binta=3, cheick=3)

    def finish(text):
        for username in ("awa", "binta", "cheick"):
            team.submit(by=username, text=text)

    finish("ߞߋߟߋ߲߫")
    create_release(OPERATOR, team.project, "v1", TERMS)
    finish("ߝߌ߬ߟߊ߬")
    team.submit(by="awa", text="ߛߓߊ߬")
    for slug, (source, target) in {"dev": DEV, "test": TEST}.items():
        import_dataset(OPERATOR, slug, campaign.table(eng_Latn=[source], nqo_Nkoo=[target]))
    import_dictionary(OPERATOR, campaign.table(nqo_Nkoo=["ߖߌ"], eng_Latn=["water"]), ("", ""))
    asked = {"train": ["project:seed", "release:seed/v1"], "dictionary": ["glossary"], **SCORED}
    material = take_snapshot(plan(directions=[("eng_Latn", "nqo_Nkoo")], **asked))[0].material
    assert [each.targets for each in material.train] == [["ߞߋߟߋ߲߫", "ߝߌ߬ߟߊ߬"], ["ߞߋߟߋ߲߫"]]
    assert pairs(material.dictionaries) == [("water", "ߖߌ")]


def test_training_needs_nothing_but_the_snapshot():
    dataset = add_made_up()
    start_experiment(OPERATOR, plan(), slug="run")
    run(claim_next(lane="short"))
    delete_dataset(OPERATOR, dataset)
    run_waiting_jobs()
    scores = experiment_named("run").scores
    assert [(each["use"], each["source"]) for each in scores] == [("test", SOURCE), ("dev", SOURCE)]


def test_a_test_sentence_inside_a_paragraph_is_left_out_and_so_is_one_of_a_test_paragraph():
    add_corpus("dev", [(f"Thank you. {DEV[0]}", "dev")])
    add_corpus("test", [TEST])
    paragraph = (f"It was a wet spring, they say: {TEST[0].lower()} Then it fell again.", "long")
    polite = ("Thank you. That was all that he said to us.", "polite")
    add_corpus("made-up", [OWN, paragraph, (DEV[0], "part"), polite])
    snapshot, _ = take_snapshot(plan(**SCORED))
    assert pairs(snapshot.material.train) == [OWN, polite]
