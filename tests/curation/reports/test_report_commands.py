import json

import pytest
from click.testing import CliRunner

from multitext.site.cli import main


@pytest.fixture
def report(campaign):
    campaign.team(awa=0, binta=1)
    campaign.submit("awa", "one two")
    campaign.submit("binta", "one too")

    def run(*arguments):
        result = CliRunner().invoke(main, ["report", *arguments], catch_exceptions=False)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    return run


def test_status_says_why_work_cannot_move(report):
    assert "1 segment waits for a level-2 reviewer. Nobody is qualified." in report("status", "nko")


def test_each_report_prints_a_table_or_json(report):
    assert json.loads(report("pace", "nko/seed", "--json"))["per_day"] == 2
    assert json.loads(report("changes", "nko/seed", "--json"))["wer"] == 50
    assert json.loads(report("members", "nko/seed", "--json"))[0]["texts_changed"] == 1
    for name, heading in [("pace", "expected finish"), ("changes", "bleu"), ("members", "awa")]:
        assert heading in report(name, "nko/seed")
