import json
from pathlib import Path

from click.testing import CliRunner

from multitext.conventions.actions import set_conventions
from multitext.glossary.actions.terms import propose_term
from multitext.organizations.permissions import OPERATOR
from multitext.site.cli import main

CHECK = ("corpus", "check", "target.txt", "--language", "nqo_Nkoo")


def write(product, name, text, encoding="utf-8"):
    (product.folder / name).write_text(text, encoding=encoding)


def test_findings_are_listed_by_line_without_a_data_folder(empty_product):
    write(empty_product, "target.txt", "ߊ\u2028ߓ\n\nߊ \u060c ߓ\n", "utf-16")
    assert empty_product.json(*CHECK) == [
        {"line": 3, "check": "look_alike", "start": 2, "end": 3, "found": "\u060c"}
        | {"fix": "\u07f8", "expected": None}
    ]
    assert not (empty_product.folder / "home").exists()


def test_the_table_compares_with_a_source_and_ends_in_counts(empty_product):
    write(empty_product, "target.txt", "ߊ  ߂\n")
    write(empty_product, "source.txt", "Take 3.\n")
    done = empty_product.attempt(*CHECK, "--source", "source.txt")
    assert done.stdout.splitlines() == [
        "   line  column  check             found",
        "      1       2  spacing           '  ' -> ' '",
        "      1       4  number            '߂' -> '߃'",
    ]
    assert done.stderr == "1 spacing, 1 number\n"


def test_a_fault_late_in_the_file_leaves_no_half_answer(empty_product):
    write(empty_product, "target.txt", "ߊ \u060c\n" * 500)
    write(empty_product, "source.txt", "One.\n" * 499)
    done = empty_product.attempt(*CHECK, "--source", "source.txt", "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert "source.txt has 499 lines" in done.stderr


def test_an_organization_brings_its_rules_and_its_terms(in_scope, tmp_path, monkeypatch):
    set_conventions(OPERATOR, "nqo_Nkoo", {"off": ["look_alike"]})
    languages = {"source_language": "eng_Latn", "target_language": "nqo_Nkoo"}
    propose_term(OPERATOR, source="river", target="ߓߊ", **languages)
    propose_term(OPERATOR, source="river", target="ߞߐ", **languages)
    monkeypatch.chdir(tmp_path)
    Path("target.txt").write_text("ߞߏ \u060c\nߓߊ\nߞߐ\n", encoding="utf-8")
    Path("eng_Latn").write_text("Rivers.\n" * 3)
    arguments = [*CHECK, "--source", "eng_Latn", "--org", "nko", "--json"]
    done = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert done.exit_code == 0, done.stderr
    (finding,) = json.loads(done.stdout)
    assert (finding["line"], finding["check"], finding["expected"]) == (1, "term_missing", "ߓߊ")
