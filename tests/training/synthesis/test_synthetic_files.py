"""The `model` commands that make text, and what training sees of it."""

import json
import shutil
from pathlib import Path

import pytest

from multitext.engines.commands.marked import marked_bitexts_of
from multitext.engines.evaluation import quick_scores
from multitext.engines.interface import Run
from multitext.engines.material import Material
from multitext.engines.model import read_manifest
from multitext.engines.neural.lessons import lessons_of
from multitext.engines.neural.settings import DataSettings
from multitext.engines.recipes import parse_recipe, recipe_named
from multitext.engines.training import train_model
from multitext.errors import RefusalError
from multitext.formats.reading import read
from tests.engines import DIRECTION, HELD_OUT, bitext, material

SOURCE, TARGET = DIRECTION
BACK = f"--model models/back --source {TARGET} --target {SOURCE}"
THERE = f"--model models/there --source {SOURCE} --target {TARGET}"
PHRASES = 'engine = "phrase-based"\n[settings]\ntuning_rounds = 0\ntransliterate = false'


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder, there = tmp_path_factory.mktemp("models"), material()
    back = Material([there.train[0].backwards], [there.dev[0].backwards])
    train_model(parse_recipe(PHRASES, "own"), there, folder / "there", Run(folder / "unused"))
    train_model(recipe_named("dictionary"), back, folder / "back", Run(folder / "unused"))
    return folder


@pytest.fixture(autouse=True)
def files(models, command):
    Path("models").symlink_to(models)
    write("held", HELD_OUT.pairs)


def write(folder, pairs):
    Path(folder).mkdir()
    for language, lines in zip(DIRECTION, zip(*pairs, strict=True), strict=True):
        Path(folder, language).write_text("".join(f"{each}\n" for each in lines), "utf-8")


def rows_in(path):
    return list(read([Path(path)]).rows)


def test_back_translations_are_right_marked_and_tagged_in_training(command):
    Path(TARGET).write_text("\n".join([*HELD_OUT.targets, "", "unknown"]), "utf-8")
    told = json.loads(command(f"model back-translate {BACK} {TARGET} --output made --json"))
    assert told["dropped"] == {"empty": 1, "copy": 1}
    assert {row.metadata["synthetic"] for row in rows_in("made")} == {f"{SOURCE} back-translation"}

    paths = [Path("made", each) for each in DIRECTION]
    [made] = marked_bitexts_of(paths, DIRECTION, "utf-8")
    assert made.targets == HELD_OUT.targets
    assert quick_scores(made.sources, HELD_OUT.sources)["chrf++"] > 60
    lessons = lessons_of(Material([HELD_OUT, made], [HELD_OUT]), DataSettings(), both_ways=True)
    assert [each.pairs for each in lessons if "<synthetic>" in each.tags] == [made.pairs]
    assert len(lessons) == 3
    assert marked_bitexts_of(paths[::-1], DIRECTION.backwards, "utf-8") == []

    data = f"--train {paths[0]} {paths[1]} --dev held/{SOURCE} held/{TARGET}"
    data += f" --train held/{SOURCE} held/{TARGET}"
    command(
        f"model train --recipe dictionary --source {SOURCE} --target {TARGET} {data} --output m"
    )
    assert "back-translated" in {each.use for each in read_manifest(Path("m")).data}
    again = command(f"model back-translate {BACK} made --output twice", refused=True)
    assert "with which augmented rows are marked" in again


def test_marks_that_no_longer_fit_their_lines_are_refused():
    Path("held/metadata.tsv").write_text(f"synthetic\n{SOURCE} back-translation\n")
    with pytest.raises(RefusalError, match="marks 1 line but"):
        marked_bitexts_of([Path("held", each) for each in DIRECTION], DIRECTION, "utf-8")


def test_a_round_trip_adds_marked_copies_and_leaves_the_other_language(command):
    line = f"model round-trip held --model models/there --side {SOURCE} --through {TARGET}"
    assert f"not translate from {TARGET}" in command(f"{line} --output made", refused=True)
    assert not Path("made").exists()
    command(f"{line} --back models/back --output made")
    rows = rows_in("made")
    originals = {row.metadata["original"]: row for row in rows if "synthetic" not in row.metadata}
    copies = [row for row in rows if row.metadata.get("synthetic") == f"{SOURCE} round-trip"]
    assert [tuple(row.texts) for row in originals.values()] == HELD_OUT.pairs
    assert len(copies) == len(rows) - len(originals) > 0
    for row in copies:
        source, target = originals[row.metadata["original"]].texts
        assert row.texts[0] != source
        assert row.texts[1] == target


def test_a_masked_word_is_replaced_by_one_that_fits(command, masked_model):
    Path("eng_Latn").write_text("Awa drinks 7 water.\nAwa eats 7 rice.\nAwa.\nAwa [MASK] rice.\n")
    line = f"model mask --model {masked_model} --copies 8 --no-originals --format jsonl"
    command(f"{line} eng_Latn --side eng_Latn --output made.jsonl")
    assert [(row.id, *row.texts, row.metadata["synthetic"]) for row in rows_in("made.jsonl")] == [
        ("1+1", "Awa drinks 7 milk.", "eng_Latn masked"),
        ("2+1", "Awa eats 7 bread.", "eng_Latn masked"),
    ]
    unread = command(f"{line} held --side {TARGET} --output other.jsonl", refused=True)
    assert "of this text is unknown" in unread


def test_an_added_language_is_labelled_and_replaces_no_other(command):
    line = f"model add-language held {THERE} --output made"
    assert f"has {TARGET} already" in command(line, refused=True)
    command(f"{line} --code {TARGET}_mt")
    rows = rows_in("made")
    assert [tuple(row.texts[:2]) for row in rows] == HELD_OUT.pairs
    assert quick_scores([row.texts[2] for row in rows], HELD_OUT.targets)["chrf++"] > 60
    assert {row.metadata["machine_made"] for row in rows} == {f"{TARGET}_mt"}


@pytest.mark.parametrize("judge", ["", THERE, BACK])
def test_swapped_lines_fit_worst(command, judge):
    pairs = list(bitext(200, seed=3).pairs)
    (one, first), (other, second) = pairs[4], pairs[9]
    pairs[4], pairs[9], pairs[0] = (one, second), (other, first), (pairs[0][0], "")
    write("spoilt", [*pairs, pairs[4]])
    order = DIRECTION.backwards if judge == BACK else DIRECTION
    paths = " ".join(f"spoilt/{each}" for each in order)
    line = f"model misfits {paths} {judge or f'--source {SOURCE} --target {TARGET}'} --top 6"
    assert {each["line"] for each in json.loads(command(f"{line} --json"))} >= {5, 10, 201}


def test_a_model_from_before_spot_checks_still_translates(command, models):
    shutil.copytree(models / "back", "old")
    Path("old/engine/fit.json").unlink()
    manifest = json.loads(Path("old/model.json").read_text())
    del manifest["files"]["fit.json"]
    Path("old/model.json").write_text(json.dumps(manifest))
    languages = f"--source {TARGET} --target {SOURCE}"
    assert command(f"model translate old {languages} --input held/{TARGET} --output -")
    line = f"model misfits held/{TARGET} held/{SOURCE} {languages} --model old"
    assert "Train it again" in command(line, refused=True)
