from collections.abc import Sequence

from django.db.models import QuerySet, Subquery

from multitext.corpus.phrases.sentences import Sentence
from multitext.corpus.phrases.suggestions import Entry, keys_of, suggest
from multitext.lexicon.models import Lexicon, Phrase, Vocabulary
from multitext.organizations.bulk import batches

KEYS_PER_QUERY = 10_000
CHARACTERS_READ = 2_000


def lexicons() -> QuerySet[Lexicon]:
    return Lexicon.objects.filter(is_visible=True)


def translations_for(source: str, target: str, texts: Sequence[str]) -> list[list[Entry]]:
    """For each text, the words and phrases whose translations have been learned."""
    sentences = [Sentence(text[:CHARACTERS_READ]) for text in texts]
    # A subquery, so that a switch to a new lexicon cannot fall between two statements.
    lexicon = Subquery(lexicons().filter(source=source, target=target).values("pk"))
    phrases = Phrase.objects.filter(lexicon=lexicon).values_list("key", "translations")
    wanted = {key for sentence in sentences for key in keys_of(sentence)}
    known = {
        key: translations.split("\n")
        for keys in batches(wanted, KEYS_PER_QUERY)
        for key, translations in phrases.filter(key__in=keys)
    }
    return [suggest(sentence, known) for sentence in sentences]


def completions_of(language: str) -> list[str]:
    """The language's words, most frequent first."""
    vocabulary = Vocabulary.objects.filter(language=language).first()
    return vocabulary.words if vocabulary else []
