import json
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from multitext.organizations.queries import member_named
from multitext.site.cli import main
from tests.people import sign_up

pytestmark = pytest.mark.usefixtures("campaign")


def run(line):
    return CliRunner().invoke(main, line.split(), catch_exceptions=False)


def test_an_invitation_is_printed_listed_and_revoked():
    link = run("member invite nko --places 2 --language nqo_Nkoo --verifier-level 2").stdout.strip()
    sign_up(link, "awa")
    assert member_named("awa").qualifications.get().verifier_level == 2
    [listed] = json.loads(run("member invitations nko --json").stdout)
    run(f"member uninvite nko {listed['id']}")
    assert sign_up(link, "binta").page.status_code == 404


def test_a_link_at_the_default_address_says_how_to_get_another(monkeypatch):
    monkeypatch.delenv("MULTITEXT_URL", raising=False)
    assert "MULTITEXT_URL" in run("member invite nko").stderr
    monkeypatch.setenv("MULTITEXT_URL", "https://corpus.example.org")
    assert not run("member invite nko").stderr


def test_a_join_link_is_printed_and_revoked():
    link = run("org volunteers nko/seed").stdout.strip()
    assert sign_up(link, "awa").page.status_code == 302
    run("org volunteers nko/seed --revoke")
    assert sign_up(link, "binta").page.status_code == 404


def test_an_export_is_one_private_file(tmp_path):
    output = tmp_path / "nko.zip"
    run(f"org export nko --output {output}")
    assert b"Sentence 1." in ZipFile(output).read("tables/datasets.text.jsonl")
    assert (list(tmp_path.iterdir()), output.stat().st_mode & 0o077) == ([output], 0)
