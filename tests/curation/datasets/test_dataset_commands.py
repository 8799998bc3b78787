import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from multitext.datasets import queries
from multitext.errors import RefusalError
from multitext.glossary.models import Term
from multitext.site.cli import arguments
from multitext.site.cli.dataset import dataset
from multitext.site.cli.glossary import glossary

pytestmark = pytest.mark.usefixtures("in_scope")


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.setattr(arguments, "migrate", lambda: None)  # the test's database is ready
    monkeypatch.chdir(tmp_path)
    Path("words.csv").write_text("water,eau\nfire,feu\n")
    Path("facts.tsv").write_text("title\nRivers\n\n")
    Path("eng_Latn").write_text("air\nwater\nfire\n")


def run(line, group=dataset, **options):
    return CliRunner().invoke(group, line.split(), catch_exceptions=False, **options)


def exported():
    run("export nko/words --format jsonl --output out.jsonl")
    return [json.loads(line) for line in Path("out.jsonl").read_text().splitlines()]


IMPORT = "import nko/words words.csv --language en,fr"


def test_a_dry_run_shows_what_was_found_and_stores_nothing():
    assert "2 segments, read as csv" in run(f"{IMPORT} --dry-run").stdout
    assert json.loads(run(f"{IMPORT} --dry-run --json").stdout)["rows"][1]["texts"] == [
        "fire",
        "feu",
    ]
    assert not queries.datasets()


def test_metadata_is_stored_and_exported():
    run(f"{IMPORT} --metadata facts.tsv")
    assert [row.get("metadata") for row in exported()] == [{"title": "Rivers"}, None]


def test_metadata_of_another_length_is_refused():
    with pytest.raises(RefusalError, match=r"facts\.tsv has 2"):
        run("import nko/words eng_Latn --metadata facts.tsv")
    assert not queries.datasets()


def test_warnings_go_to_standard_error():
    Path("text").write_text("This is plainly written in Latin letters.\n")
    assert "Warning: The text of nqo_Nkoo" in run("import nko/words nqo_Nkoo=text").stderr


def test_a_version_is_shown_and_imported_only_when_confirmed():
    run(IMPORT)
    assert "1 added" in run("update nko/words eng_Latn", input="n\n").stdout
    assert len(exported()) == 2
    run("update nko/words eng_Latn", input="y\n")
    assert exported()[1] == {"id": "2", "texts": {"eng_Latn": "water", "fra_Latn": "eau"}}


def test_a_dataset_is_marked_and_relabelled():
    run(IMPORT)
    run("change nko/words --evaluation")
    run("relabel nko/words fra_Latn mfe_Latn")
    [listed] = json.loads(run("list nko --json").stdout)
    assert (listed["evaluation"], listed["languages"]) == (True, ["eng_Latn", "mfe_Latn"])


def test_a_glossary_takes_two_of_a_tables_languages():
    Path("terms.csv").write_text("English,French,Spanish,Note\nwater,eau,agua,To drink.\n")
    with pytest.raises(RefusalError, match="choose a source and a target"):
        run("import nko terms.csv", glossary)
    run("import nko terms.csv --source spa_Latn --target eng_Latn --agreed", glossary)
    term = Term.objects.get()
    assert (term.source, term.target, term.note, term.required) == (
        "agua",
        "water",
        "To drink.",
        True,
    )
