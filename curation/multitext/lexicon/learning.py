"""Learn from an organization's texts. Only jobs and commands import this: it loads numpy."""

from itertools import islice

from multitext.corpus.phrases.sampling import MAX_CHARACTERS, sample_pairs
from multitext.corpus.phrases.sentences import Sentence
from multitext.corpus.phrases.translations import learn_translations
from multitext.corpus.phrases.vocabulary import frequent_words
from multitext.jobs.actions import Report
from multitext.lexicon import material
from multitext.lexicon.actions import store_lexicon, store_vocabulary
from multitext.memory.pairs import pairs_of

MAX_TEXTS = 100_000
MAX_COMPLETIONS = 5_000


def learn_everything(report: Report = lambda progress, message: None) -> None:
    """Learn, here and now, all that the members of the organization in scope can use."""
    for target in material.targets():
        learn_vocabulary(report, target)
        for source in material.sources_read(target):
            learn_lexicon(report, source, target)


def learn_lexicon(report: Report, source: str, target: str) -> dict[str, int]:
    # Counted first, so that what arrives later is growth.
    present = material.total(material.lots_of_pairs(source, target))
    pairs = sample_pairs(pairs_of(source, target))
    report(0.2, f"Aligning {len(pairs):,} pairs from {source} to {target}.")
    phrases = learn_translations(pairs)
    report(0.9, f"Storing the translations of {len(phrases):,} words and phrases.")
    store_lexicon(source, target, phrases, material=present)
    return {"pairs": len(pairs), "phrases": len(phrases)}


def learn_vocabulary(report: Report, language: str) -> dict[str, int]:
    present = material.total(material.lots_of_texts(language))
    texts = islice(material.texts_in(language), MAX_TEXTS)
    words = frequent_words((Sentence(text[:MAX_CHARACTERS]) for text in texts), MAX_COMPLETIONS)
    report(0.9, f"Storing {len(words):,} words of {language}.")
    store_vocabulary(language, words, material=present)
    return {"words": len(words)}
