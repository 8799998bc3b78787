import json

import pytest
from click.testing import CliRunner
from openpyxl import load_workbook

from multitext.site.cli import arguments, main

TERMS = ["--per", "word", "--amount", "0.025", "--currency", "USD"]


@pytest.fixture
def run(paid, monkeypatch):
    monkeypatch.setattr(arguments, "migrate", lambda: None)
    paid.translate(3)
    paid.submit(by="binta", text="one")
    return lambda *words: CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


def test_payroll_has_a_row_per_member_and_currency_and_no_zero_for_unrated_work(run):
    run("rate", "set", "nko", "--kind", "translate", *TERMS)
    rows = json.loads(run("payroll", "nko", "--month", "2027-01", "--json").stdout)
    assert [(r["username"], r["amount"], r["currency"], r["unrated"]) for r in rows] == [
        ("awa", "0.15", "USD", 0),
        ("binta", None, None, 1),
    ]
    [rate] = json.loads(run("rate", "list", "nko", "--json").stdout)
    assert run("rate", "delete", "nko", rate["id"]).exit_code == 0
    assert run("rate", "language", "nko/seed").stdout == "eng_Latn\n"


def test_a_month_is_closed_paid_and_exported(run, tmp_path):
    run("rate", "set", "nko", "--kind", "translate", *TERMS)
    month = ["payroll", "nko", "--month", "2027-01"]
    run(*month, "--close", "--mark-paid", "--output", tmp_path / "pay.xlsx")
    run(*month, "--sheet", "friallel", "--output", tmp_path / "pay.csv")
    _, awa, _ = load_workbook(tmp_path / "pay.xlsx").active.values
    assert awa[3:] == (0.15, "USD", 3, 0, 0, "paid")
    assert (tmp_path / "pay.csv").read_text("utf-8-sig").splitlines() == [
        "year,month,collection,task_type,translator_id,translator_email,completed_count",
        "2027,1,dataset-seed,translation,awa,,3",
        "2027,1,dataset-seed,verification,binta,,1",
    ]


def test_a_refusal_names_its_cause(run):
    rate = ["rate", "set", "nko", "--kind", "review", *TERMS]
    for words, cause in [
        (["payroll", "nko", "--month", "2027-13"], "not a month"),
        (["payroll", "nko", "--month", "2027-01", "--mark-paid"], "Close it first"),
        ([*rate, "--amount", "1,5"], "--amount"),
        ([*rate, "--amount", "nan"], "amount"),
        ([*rate, "--currency", "dollars"], "currency"),
        ([*rate, "--member", "nobody"], "not a member"),
    ]:
        result = run(*words)
        assert (result.exit_code > 0, cause in result.stderr) == (True, True), result.stderr
