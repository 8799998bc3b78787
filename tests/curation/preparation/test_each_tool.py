"""What each tool adds to its algorithm, which tests/curation/corpus tests."""

import pytest

from multitext.conventions.actions import set_conventions
from multitext.corpus.aligning import Aligning
from multitext.corpus.augmenting.augment import Augmenting, Operation
from multitext.corpus.cleaning import recipes
from multitext.corpus.describing import figures
from multitext.corpus.describing.statistics import Describing
from multitext.corpus.overlap import Overlap
from multitext.corpus.sentences.paragraphs import Sentences
from multitext.corpus.splitting.split import Method, Splitting
from multitext.datasets.models import Dataset
from multitext.datasets.queries import dataset_named, table_of
from multitext.glossary.models import Term
from multitext.organizations.permissions import OPERATOR
from multitext.preparation.registry import TOOLS
from multitext.preparation.tools import augment, clean, split
from multitext.preparation.wording import PLOTS, REASONS
from tests.campaign import Campaign
from tests.preparation import RAW, notes_in, origins_in, store, texts_in, unlike

WATER, FIRE = "The water in the river is cold.", "A fire burns behind our house."


@pytest.mark.parametrize(
    ("tool", "options"),
    [
        ("align", Aligning()),
        ("sentences", Sentences()),
        ("split", Splitting()),
        ("overlap", Overlap()),
        ("statistics", Describing()),
        ("augment", Augmenting("", ["swap", "delete"])),
    ],
)
def test_a_form_has_the_defaults_of_the_command(tool, options):
    fields = TOOLS[tool].form.base_fields
    for name, value in vars(options).items():
        assert name not in fields or (fields[name].initial or None) == (value or None), name


def test_every_step_method_operation_and_plot_has_its_words():
    assert (set(clean.STEPS), set(split.METHODS)) == (set(recipes.STEPS), set(Method))
    assert (set(augment.OPERATIONS), {*PLOTS, "map"}) == (set(Operation), set(figures.TITLES))
    assert {n for n, step in recipes.STEPS.items() if hasattr(step, "judge")} <= set(REASONS)


def test_a_saved_recipe_cleans_the_same_way_again(use):
    store("raw", **RAW)
    assert recipes.Recipe.from_toml(use("clean", "raw").recipe).as_data() == (
        recipes.Recipe().as_data()
    )
    first = use("clean", "raw", steps=["length"], max_words=3, slug="first")
    again = use("clean", "raw", recipe=first.recipe, slug="again")
    assert (texts_in("again"), notes_in(again)) == (texts_in("first"), notes_in(first))
    assert dataset_named("again").provenance["recipe"] == first.recipe
    assert "steps" not in again.options


def test_a_faulty_recipe_is_named(attempt):
    store("raw", **RAW)
    assert (
        "'polish' is not a step" in attempt("clean", "raw", recipe='[[steps]]\nname="polish"').error
    )


def test_cleaning_follows_and_records_the_writing_rules(use):
    store("raw", bam_Latn=["Ji ka suma!"])
    usual = use("clean", "raw")
    set_conventions(OPERATOR, "bam_Latn", {"space_before": "!", "no_space_before": ",."})
    ours = use("clean", "raw", slug="ours")
    assert texts_in("ours") == [["Ji ka suma !"]]
    assert usual.inputs[1]["sha256"] != ours.inputs[1]["sha256"]


def test_aligning_lists_each_note_under_its_own_dataset_and_languages(use):
    store("reference", eng_Latn=[WATER, FIRE])
    store("bambara", bam_Latn=["Mun?", "Ji."], eng_Latn=["What?", WATER.replace("cold", "cool")])
    run = use("align", "reference", others=["bambara"])
    assert texts_in("reference-aligned") == [[WATER, "Ji."], [FIRE, ""]]
    assert [dict(note.texts).get("bam_Latn") for note in run.notes.order_by("pk")] == [
        *("Ji.", None, "Mun?")
    ]
    assert [note[3] for note in notes_in(run)] == ["reworded", "missing", "unmatched"]


def test_without_a_reference_the_commonest_wording_wins(use):
    for code, line in {"bam": WATER.replace("cold", "cool"), "fra": WATER, "spa": WATER}.items():
        store(code, eng_Latn=[line], **{f"{code}_Latn": [code]})
    use("align", "bam", others=["fra", "spa"], find_reference=True)
    assert texts_in("bam-aligned") == [[WATER, "bam", "fra", "spa"]]


def test_paragraphs_are_cut_or_listed(use):
    store(
        "raw",
        eng_Latn=["See Hno. Awa: go now.", "One. Two."],
        fra_Latn=["Voir Hno. Awa: va vite.", "Un."],
    )
    run = use("sentences", "raw", also=": ;", abbreviations="Hno.")
    assert [row[0] for row in texts_in("raw-sentences")] == [
        "See Hno. Awa:",
        "go now.",
        "One. Two.",
    ]
    assert notes_in(run) == [("raw", "2", "doubtful", "kept_whole")]


def test_what_is_left_beside_an_evaluation_set_is_none(use):
    store("raw", eng_Latn=[WATER, FIRE])
    store("test", True, eng_Latn=[WATER.upper()])
    assert use("overlap", "raw", against="test", only_list=True).outputs == []
    run = use("overlap", "raw", against="test")
    assert (texts_in("raw-unseen"), dataset_named("raw-unseen").is_evaluation) == ([[FIRE]], False)
    assert [each["dataset"] for each in run.inputs] == ["raw", "test"]


def test_dev_and_test_are_evaluation_sets_unless_that_is_declined(use):
    store("raw", eng_Latn=unlike(20))
    made = [(o["dataset"], o["segments"]) for o in use("split", "raw").outputs]
    assert made == [("raw-train", 16), ("raw-dev", 2), ("raw-test", 2)]
    assert len(use("split", "raw", slug="plain", evaluation=False, test=0).outputs) == 2
    marked = Dataset.objects.filter(is_evaluation=True).values_list("slug", flat=True)
    assert set(marked) == {"raw-dev", "raw-test"}
    assert texts_in("plain-dev")


def test_a_split_keeps_augmented_copies_with_their_original(use):
    store("raw", eng_Latn=unlike(20))
    use("augment", "raw", copies=2, slug="more")
    use("split", "more")
    parts = [table_of(dataset_named(f"more-{part}")).rows for part in ("train", "dev", "test")]
    assert sum(len({row.metadata["original"] for row in rows}) for rows in parts) == 20


@pytest.mark.parametrize(
    "source", [{"synonyms": "cold, chilly"}, {"dictionary": "words"}, {"glossary": True}]
)
def test_synonyms_come_from_a_list_a_dataset_or_the_glossary(use, source):
    store("raw", eng_Latn=[WATER], bam_Latn=["Ji ka suma."])
    store("words", eng_Latn=["cold", "chilly"], bam_Latn=["suma", "suma"])
    pair = {"source_language": "bam_Latn", "target_language": "eng_Latn", "source": "suma"}
    for word, status in {"cold": "approved", "chilly": "approved", "hot": "proposed"}.items():
        Term.objects.create(**pair, target=word, status=status)
    use("augment", "raw", operations=["replace"], copies=5, **source)
    assert [row[0] for row in texts_in("raw-augmented")] == [WATER, WATER.replace("cold", "chilly")]
    assert origins_in("raw-augmented") == {"eng_Latn": "synthetic", "bam_Latn": "imported"}


def test_a_transliteration_is_machine_made_and_can_follow_an_edited_table(use):
    store("raw", eng_Latn=["water"], nqo_Nkoo=["ߖߌ"])
    use("transliterate", "raw", slug="usual")
    run = use("transliterate", "raw", rules="Nkoo\tLatn\nߖ\tdj", slug="ours")
    assert (texts_in("usual")[0][2], texts_in("ours")[0][2]) == ("ji", "djߌ")
    assert origins_in("usual")["nqo_Latn"] == "machine"
    assert notes_in(run) == [("raw", "1", "doubtful", "unmapped")]
    assert (run.options["table"], run.inputs[1]["name"]) == ("", "your table")


def test_a_transliteration_added_to_its_dataset_is_offered_to_translators(use, campaign, client):
    member = campaign.join("awa")
    use("transliterate", "seed", table="latin-tifinagh", add_here=True)
    column = dataset_named("seed").columns.all()[1]
    assert (column.language, column.origin) == ("eng_Tfng", "machine")
    assert (column.provenance["tool"], Dataset.objects.count()) == ("transliterate", 1)
    client.force_login(member.user)
    assert "eng_Tfng" in client.get("/accounts/preferences/").text


def test_an_edit_log_becomes_pairs_of_before_and_after(use):
    campaign = Campaign()
    Dataset.objects.update(is_evaluation=True)
    campaign.team(awa=0, binta=3)
    campaign.submit("awa", "ߖߌ")
    campaign.submit("binta", "ߖߌ߫")
    use("edits", "seed")
    assert texts_in("seed-edits") == [["ߖߌ", "ߖߌ߫"]]
    assert list(origins_in("seed-edits")) == ["nqo_Nkoo_before", "nqo_Nkoo_after"]
    assert dataset_named("seed-edits").is_evaluation


def test_edit_pairs_mark_a_machines_words_by_their_own_columns(use):
    campaign = Campaign(workflow="correction", spot_check_percent=0)
    campaign.dataset.columns.filter(language=campaign.project.target).update(origin="machine")
    campaign.team(binta=3)
    campaign.submit("binta", "New 1.")
    use("edits", "seed")
    [pair] = table_of(dataset_named("seed-edits")).rows
    assert pair.metadata["machine_made"] == "nqo_Nkoo_before"
