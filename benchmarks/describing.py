"""Statistics, augmentation and transliteration: `python -m benchmarks.describing CORPORA`."""

import sys
from collections import Counter
from pathlib import Path

from sacrebleu import CHRF

from benchmarks.meters import command_cost
from benchmarks.sites import empty_site
from multitext.corpus.augmenting.variants import without_tones
from multitext.corpus.transliteration.rules import Rules, included_text
from multitext.text.words import fold, words
from tests.real.files import lines_of

REPEATS = 16
TABLES = {
    "tzm_Tfng": "tifinagh-latin",
    "taq_Tfng": "tifinagh-latin",
    "sat_Olck": "olchiki-latin",
    "nqo_Nkoo": "nko-latin",
    "bam_Latn": "latin-nko",
}


def speed(product, corpora):
    (product.folder / "big").mkdir()
    for name in ("eng_Latn", "nqo_Nkoo"):
        text = (corpora / "nllb-seed" / name).read_bytes()
        (product.folder / "big" / name).write_bytes(text * REPEATS)
    print(f"`big` is the English and Nko Seed, {REPEATS} times over")
    for command in (
        ["stats", "big"],
        ["augment", "big", "--side", "eng_Latn"],
        ["transliterate", "big", "--rules", "nko-latin"],
        ["vectors", corpora / "nllb-seed/nqo_Nkoo"],
    ):
        cost = command_cost(product, "corpus", *command, "--output", command[0])
        print(f"{command[0]}: {cost}")


def quality(corpora):
    given = {each: lines_of(corpora / f"flores-devtest/{each}.devtest") for each in TABLES}
    made = {}
    for language, name in TABLES.items():
        rules, text = Rules(included_text(name)), "\n".join(given[language])
        result = rules.apply(text)
        left, own = len(rules.unmapped(result)), len(rules.unmapped(text))
        back = Rules(included_text("-".join(reversed(name.split("-"))))).apply(result)
        same = sum(map(str.__eq__, fold(text).split(), fold(back).split())) / len(text.split())
        print(f"{language}: {left} of {own:,} characters unmapped, {same:.1%} of words come back")
        made[language] = result.split("\n")
    closeness("Nko in Latin letters, against Bambara", made["nqo_Nkoo"], given["bam_Latn"])
    closeness("Bambara in Nko letters, against Nko", made["bam_Latn"], given["nqo_Nkoo"])
    french = lines_of(corpora / "flores-devtest/fra_Latn.devtest")
    closeness("French, against Bambara", french, given["bam_Latn"])


def closeness(name, made, written):
    """Without case and tones. The two are separate translations of the same sentences."""
    made, written = ([without_tones(fold(line)) for line in each] for each in (made, written))
    found, known = (Counter(words(" ".join(each))) for each in (made, written))
    share = sum(count for word, count in found.items() if word in known) / found.total()
    score = CHRF().corpus_score(made, [written]).score
    print(f"{name}: chrF {score:.1f}, {share:.1%} of words occur in it")


if __name__ == "__main__":
    with empty_site() as product:
        speed(product, Path(sys.argv[1]).resolve())
    quality(Path(sys.argv[1]))
