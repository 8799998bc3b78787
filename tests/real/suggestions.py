"""Learn from the start of nllb-seed, and score the suggestions for the rest."""

import json

from multitext.text.words import fold, words
from tests.real.files import lines_of

SOURCE, TARGET = "eng_Latn", "nqo_Nkoo"
LEARNED = 5_000

# Chosen without the product's own idea of a function word, which must not grade itself.
FUNCTION_WORDS = """
about above after again against also although among another because been before being below between
both could does during each either even from have having here however into itself just many more
most much must neither only other over same shall should since some such than that their them
themselves then there therefore these they this those though through thus under until upon very were
what when where whether which while whom whose will with within without would your
"""

LOOK_UP = f"""
import json
from multitext.lexicon.queries import translations_for
from multitext.organizations.scopes import scope
texts = open("rest/{SOURCE}", encoding="utf-8").readlines()
with scope(Organization.objects.get().pk):
    found = translations_for("{SOURCE}", "{TARGET}", texts)
print(json.dumps([{{each.source: each.translations for each in entries}} for entries in found]))
"""


def content_words(text):
    """Words of four letters or more, other than function words."""
    minor = FUNCTION_WORDS.split()
    return [w for w in words(fold(text)) if len(w) >= 4 and w.isalpha() and w not in minor]


def appears(phrases, text, keep_marks=True):
    """Whether the text holds any of the phrases, as whole words."""

    def spaced(each):
        return f" {' '.join(words(fold(each, keep_marks=keep_marks)))} "

    whole = spaced(text)
    return any(spaced(phrase) in whole for phrase in phrases)


class Trial:
    """An organization that has imported the first pairs, and is to translate the others."""

    def __init__(self, product, corpora):
        self.product = product
        sources, targets = (lines_of(corpora / "nllb-seed" / code) for code in (SOURCE, TARGET))
        self.seen = {word for text in sources[:LEARNED] for word in content_words(text)}
        self.sources, self.targets = sources[LEARNED:], targets[LEARNED:]
        product.run("org", "create", "nko")
        self._import("first", {SOURCE: sources[:LEARNED], TARGET: targets[:LEARNED]})
        self._import("rest", {SOURCE: self.sources})
        product.run("project", "create", "nko/rest", "--dataset=rest", f"--target={TARGET}")

    def _import(self, name, columns):
        folder = self.product.folder / name
        folder.mkdir()
        for code, lines in columns.items():
            (folder / code).write_text("\n".join(lines) + "\n", encoding="utf-8")
        self.product.run("dataset", "import", f"nko/{name}", *(folder / code for code in columns))

    def scores(self):
        """The first two are shares of all content words, the others of those covered."""
        found = json.loads(self.product.run("shell", "-v0", "-c", LOOK_UP))
        half = len(self.targets) // 2
        others = self.targets[half:] + self.targets[:half]
        every, covered = [], []
        for text, entries, real, other in zip(
            self.sources, found, self.targets, others, strict=True
        ):
            offers = {fold(source): translations for source, translations in entries.items()}
            every += (wanted := content_words(text))
            covered += [(offers[word], real, other) for word in wanted if word in offers]

        def share(hits):
            return sum(hits) / len(covered)

        return {
            "seen before": sum(word in self.seen for word in every) / len(every),
            "covered": len(covered) / len(every),
            "first appears": share(appears(each[:1], real) for each, real, _ in covered),
            "any appears": share(appears(each, real) for each, real, _ in covered),
            "first appears, tones aside": share(
                appears(each[:1], real, keep_marks=False) for each, real, _ in covered
            ),
            "any appears, tones aside": share(
                appears(each, real, keep_marks=False) for each, real, _ in covered
            ),
            "any appears in an unrelated translation": share(
                appears(each, other) for each, _, other in covered
            ),
        }
