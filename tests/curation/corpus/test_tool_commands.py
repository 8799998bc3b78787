from pathlib import Path
from random import Random

import pytest

from tests.corpora import attempt, report, sentence


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, *lines):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def files():
    return {str(path): path.is_file() and path.read_text("utf-8") for path in Path().rglob("*")}


def test_align_writes_each_other_file_under_its_own_name():
    write("reference.txt", "The first line.", "The second line.", "Something else again.")
    write("pivot.txt", "The second line!", "The first line.")
    write("other.txt", " b ", "a")
    pair = ("--pair", "pivot.txt", "other.txt")
    done = attempt("align", "--reference", "reference.txt", *pair, "--output", "out")
    assert {k: v for k, v in files().items() if "out/" in k} == {"out/other.txt": "a\n b \n\n"}
    assert done.stdout.startswith("the reference:3\tdoubtful\tmissing\tother.txt has no such line")
    assert done.stderr == "Rows: 3\nDoubtful: missing 1\n"
    report("align", *pair, "--output", "agreed")
    assert files()["agreed/pivot.txt"] == files()["pivot.txt"]


@pytest.mark.parametrize("command", ["align", "pivot"])
def test_corpora_in_any_format_become_one(command):
    write("a.csv", "eng_Latn,fra_Latn", "one,un", "two,deux")
    write("b/eng_Latn", "two", "one")
    write("b/spa_Latn", "dos", "uno")
    report(command, "a.csv", "b", "--output", "all.tsv", "--format", "tsv")
    assert files()["all.tsv"].splitlines()[1:] == ["1\tone\tun\tuno", "2\ttwo\tdeux\tdos"]


@pytest.mark.parametrize("left", ["spa_Latn", "metadata.tsv"])
def test_a_file_of_an_earlier_run_is_not_left_beside_other_lines(left):
    write("raw/eng_Latn", "One two.")
    write("raw/fra_Latn", "Un deux.")
    write("out/eng_Latn", "Three.")
    write(f"out/{left}", "Tres.")
    before = files()
    assert f"{left} would no longer match" in attempt("clean", "raw", "--output", "out").stderr
    assert files() == before

    write("out/eng_Latn", "One two.")
    report("clean", "raw", "--output", "out")
    assert files()["out/fra_Latn"] == "Un deux.\n"


def test_a_saved_recipe_cleans_the_same_way_again():
    write("raw/eng_Latn", "One  two.", "One two three.")
    write("raw/fra_Latn", "Un deux.", "Un deux trois.")
    options = ("--set", "length.max=2", "--skip", "language", "--save-recipe", "short.toml")
    first = report("clean", "raw", *options, "--output", "a")
    assert report("clean", "raw", "--recipe", "short.toml", "--output", "b") == first
    assert (first["rows"], first["changed"], first["dropped"]) == (1, {"spaces": 1}, {"length": 1})
    assert files()["b/eng_Latn"] == "One two.\n"


def test_paragraphs_become_splits_that_do_not_overlap():
    chance = Random(1)
    lines = [f"{sentence(chance)}. {sentence(chance).title()}." for _ in range(10)]
    write("raw/eng_Latn", *lines)
    write("raw/fra_Latn", *map(str.upper, lines))
    assert report("sentences", "raw", "--output", "all.jsonl", "--format", "jsonl")["rows"] == 20
    assert report("split", "all.jsonl", "--output", "s")["rows"] == {
        "train": 16,
        "dev": 2,
        "test": 2,
    }
    assert attempt("overlap", "s/test", "--against", "s/train", "--fail").exit_code == 0
    assert attempt("overlap", "s/test", "--against", "all.jsonl", "--fail").exit_code == 1
    assert report("overlap", "all.jsonl", "--against", "s/test", "--output", "rest")["rows"] == 18
    assert len(files()["rest/eng_Latn"].splitlines()) == 18


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("clean raw --output raw", "is a source"),
        ("clean raw/eng_Latn --output raw --save-recipe r.toml", "would change a source"),
        ("clean raw/eng_Latn fra_Latn --output new/out", "equally long"),
        ("clean raw --output fra_Latn", "cannot be made a file"),
        ("clean raw --output out --set length.max=many", "must be a whole number"),
        ("clean raw --output out --set size=3", "sets nothing"),
        ("align --pair raw/eng_Latn fra_Latn --output out", "equally long"),
        ("align --pair raw/eng_Latn raw/eng_Latn --output out", "would be named eng_Latn"),
        ("overlap raw --against fra_Latn", "share no language"),
        ("pivot raw --output out", "at least two"),
    ],
)
def test_a_refusal_changes_nothing_and_prints_no_half_answer(command, cause):
    write("raw/eng_Latn", "One ", "One ", "Two")
    write("fra_Latn", "Un", "Un")
    before = files()
    done = attempt(*command.split())
    assert (done.exit_code != 0, done.stdout, files()) == (True, "", before)
    assert cause in done.stderr


def test_synthetic_rows_stay_marked_through_other_tools():
    chance = Random(1)
    for name in ("raw/eng_Latn", "raw/fra_Latn", "test/eng_Latn"):
        write(name, *(sentence(chance) for _ in range(20)))
    report("augment", "raw", "--side", "eng_Latn", "--output", "a")
    report("clean", "a", "--step", "nfc", "--output", "b")
    report("overlap", "b", "--against", "test", "--output", "c")
    report("split", "c", "--together", "original", "--output", "d")
    assert files()["c/metadata.tsv"] == files()["a/metadata.tsv"]
    assert "eng_Latn swap" in files()["d/train/metadata.tsv"]
