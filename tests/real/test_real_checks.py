from collections import Counter

import pytest

from tests.checks import check
from tests.real.files import lines_of


def test_every_arabic_comma_that_the_reviews_left_is_flagged(product, corpora):
    path = corpora / "nllb-seed/nqo_Nkoo"
    findings = product.json("corpus", "check", path, "--language", "nqo_Nkoo")
    flagged = {each["line"] for each in findings if each["found"] == "\u060c"}
    assert flagged == {number for number, line in enumerate(lines_of(path), 1) if "\u060c" in line}
    assert len(flagged) == 683


@pytest.mark.parametrize(
    "language", ["fra_Latn", "pes_Arab", "sat_Olck", "spa_Latn", "tha_Thai", "tzm_Tfng", "zho_Hans"]
)
def test_no_check_flags_one_in_twenty_professional_translations(corpora, language):
    sources, texts = (
        lines_of(corpora / f"flores-devtest/{code}.devtest") for code in ("eng_Latn", language)
    )
    flagged = Counter(
        name
        for source, text in zip(sources, texts, strict=True)
        for name in {each.check for each in check(text, language, source)}
    )
    assert max(flagged.values()) < len(texts) / 20, flagged
