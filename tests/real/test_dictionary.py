"""Baba Mamadi Diané's Nko-French dictionary, from nicolingua, helps with FLORES's French."""

import json

from tests.real.files import lines_of

LOOK_UP = """
import json, sys
from multitext.glossary.queries import terms_for
from multitext.organizations.queries import organization_named
from multitext.organizations.scopes import scope
with scope(organization_named("nko").pk):
    found = terms_for("fra_Latn", "nqo_Nkoo", json.load(sys.stdin))
print(json.dumps([{term.found: term.source for term in terms} for terms in found]))
"""


def test_the_dictionary_goes_in_once_helps_and_comes_out(product, corpora, tmp_path):
    files = sorted((corpora / "nicolingua").glob("baba_mamadi_diane_parallel_001.*"))
    assert [len(lines_of(file)) for file in files] == [37_894] * 2
    product.run("org", "create", "nko")
    product.run("glossary", "import", "nko", *files)
    product.run("glossary", "import", "nko", *reversed(files))
    [imported] = product.json("glossary", "list", "nko")
    assert imported["entries"] == 37_794  # 100 lines repeat another

    texts = lines_of(corpora / "flores-dev" / "fra_Latn.dev")[:50]
    found = json.loads(product.run("shell", "-v0", "-c", LOOK_UP, input=json.dumps(texts)))
    assert all(0 < len(terms) <= 12 for terms in found)
    assert found[3]["identifié"] == "identifier"
    assert {"de", "dans", "une", "été"}.isdisjoint(word for terms in found for word in terms)

    pair = ["--source", "fra_Latn", "--target", "nqo_Nkoo"]
    product.run("glossary", "export", "nko", *pair, "--format", "lines", "--output", "out")
    assert len(lines_of(tmp_path / "out" / "nqo_Nkoo")) == 37_794
    product.run("glossary", "delete", "nko", imported["id"], "--yes")
    assert product.json("glossary", "list", "nko") == []
