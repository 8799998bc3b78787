"""The command, in this process. `test_server` runs it as a program."""

import json
import shlex

import pytest
from click.testing import CliRunner

from multitext.accounts.models import User
from multitext.site.cli import main


@pytest.fixture
def attempt(db, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "corpus.en").write_text("One.\nTwo.\n")
    (tmp_path / "french.txt").write_text("Un.\n\n")
    runner = CliRunner(catch_exceptions=False)
    return lambda line, input=None: runner.invoke(main, shlex.split(line), input)


@pytest.fixture
def run(attempt):
    def run(line, input=None):
        result = attempt(line, input)
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout) if line.endswith("--json") else result.stdout

    run("org create nko")
    run("dataset import nko/corpus corpus.en")
    return run


def test_a_second_import_adds_a_language(run, tmp_path):
    run("dataset import nko/corpus fra_Latn=french.txt")
    run("dataset export nko/corpus --format lines --output out")
    assert (tmp_path / "out/fra_Latn").read_text() == "Un.\n\n"
    run("dataset import nko/copy out")
    run("dataset delete nko/corpus --yes")
    [left] = run("dataset list nko --json")
    assert (left["slug"], left["segments"]) == ("copy", 2)
    assert left["languages"] == ["eng_Latn", "fra_Latn"]


def test_adding_a_member_again_changes_only_what_is_given(run):
    run("member add nko awa --language nqo_Nkoo --verifier-level 2 --sources bam_Latn,eng_Latn")
    run("member add nko awa --language nqo_Nkoo --no-translate --role coordinator")
    run("member add nko awa --language zgh_Tfng")
    run("member set nko awa --away --drop-language zgh_Tfng")
    assert run("member list nko --json") == [
        {
            "username": "awa",
            "role": "coordinator",
            "active": True,
            "away": True,
            "language": "nqo_Nkoo",
            "translates": False,
            "verifier_level": 2,
            "sources": ["bam_Latn", "eng_Latn"],
        }
    ]


def test_a_token_works_until_it_is_revoked(run, client):
    run("member add nko awa")
    headers = {"Authorization": f"Token {run('token create nko awa').strip()}"}
    assert client.get("/api/v1/orgs/nko/me/", headers=headers).status_code == 200
    run(f"token revoke nko {run('token list nko --json')[0]['id']}")
    assert client.get("/api/v1/orgs/nko/me/", headers=headers).status_code == 401


def test_a_user_without_email_gets_a_password_by_link_or_prompt(run, client):
    run("member add nko awa")
    link = run("user link awa").strip()
    assert "password1" in client.get(link, follow=True).text
    run("user password awa", input="rain on the roof\n" * 2)
    assert User.objects.get().check_password("rain on the roof")
    assert "password1" not in client.get(link, follow=True).text


def test_a_project_exports_a_line_per_segment_before_any_work(run, tmp_path):
    run("project create nko/seed --dataset corpus --target nqo_Nkoo --lease 60")
    run("project set nko/seed --priority 2")
    (listed,) = run("project list nko --json")
    assert (listed["priority"], listed["lease_seconds"], listed["grace_seconds"]) == (2, 60, 120)
    run("project export nko/seed --format lines --output out")
    files = {file.name: file.read_text() for file in (tmp_path / "out").iterdir()}
    assert files == {f"nqo_Nkoo{suffix}": "\n\n" for suffix in ("", ".v1", ".v2", ".v3", ".v4")}
    assert "0 of 2 finished" in run("report status nko")
    assert "mean distance" in run("report edits nko/seed")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("org create Nko", "already an organization named nko"),
        ("org create 'two words'", "slug"),
        ("org set nko --time-zone Mars", "not a time zone"),
        ("member add nowhere awa", "no organization named nowhere"),
        ("member add nko awa --language nko", "not a language code"),
        ("member add nko awa --language nqo_Nkoo --sources English", "not a language code"),
        ("member add nko awa --verifier-level 2", "--language"),
        ("member add nko '=cmd()'", "A username starts"),
        ("token create nko awa", "not a member"),
        ("dataset import corpus corpus.en", "needs an organization"),
        ("dataset import nko/other missing.en", "no file missing.en"),
        ("dataset import nko/corpus corpus.en", "already has eng_Latn"),
        ("dataset export nko/corpus --format csv --output corpus.en/x", "corpus.en"),
        ("project create nko/p --dataset corpus --target eng_Latn", "nothing to translate"),
        ("project create nko/p --dataset corpus --target nqo_Nkoo --lease 0", "lease"),
        ("report edits nko/p", "no project named p"),
        ("worker", "REDIS_URL is not set"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(run, attempt, settings, line, cause):
    settings.REDIS_URL = ""
    result = attempt(line)
    assert (result.exit_code > 0, result.stdout) == (True, "")
    assert cause in result.stderr
    assert not User.objects.exists()
    assert run("project list nko --json") == []


@pytest.mark.parametrize(
    "gain", ["member add other awa", "member set nko awa --role owner", "user operator awa"]
)
def test_an_unused_password_link_dies_when_its_account_gains_power(run, client, gain):
    run("org create other")
    run("member add nko awa")
    link = run("user link awa").strip()
    run(gain)
    assert "password1" not in client.get(link, follow=True).text


def test_a_project_export_does_not_blank_a_reference_translation(run, attempt, tmp_path):
    run("project create nko/seed --dataset corpus --target nqo_Nkoo")
    (tmp_path / "nqo_Nkoo").write_text("ߊ\nߓ\n", encoding="utf-8")
    assert "would be lost" in attempt("project export nko/seed --format lines --output .").stderr
    assert (tmp_path / "nqo_Nkoo").read_text(encoding="utf-8") == "ߊ\nߓ\n"
