import json

import pytest
from click.testing import CliRunner

from multitext.site.cli import main


def corpus(*arguments):
    return json.loads(CliRunner().invoke(main, ["corpus", *map(str, arguments), "--json"]).stdout)


def test_the_edit_table_is_the_nko_papers(corpora):
    rounds = corpus("edits", *sorted((corpora / "flores-dev-edits").iterdir()))["rounds"]
    found = [
        (each["edited"], round(each["mean_distance"], 2), round(each["standard_error"], 2))
        for each in rounds
    ]
    assert found == [(827, 38.75, 1.55), (668, 50.48, 2.10), (706, 11.74, 0.65)]


def test_the_ligurian_corrections_get_the_libraries_scores(corpora):
    found = corpus("compare", corpora / "nllb-seed/lij_Latn", corpora / "corrected/lij_Latn")
    names = ("changed", "token_divergence", "bleu", "ter", "wer", "cer")
    expected = [2025, 15.62, 86.67, 7.91, 8.08, 2.86]
    assert [found[name] for name in names] == pytest.approx(expected, abs=0.01)
