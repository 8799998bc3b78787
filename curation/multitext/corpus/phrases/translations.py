"""Learn how words and short phrases are translated, from pairs of sentences."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from multitext.corpus.phrases.alignment import align
from multitext.corpus.phrases.links import Links, phrase_pairs
from multitext.corpus.phrases.sentences import Sentence
from multitext.corpus.phrases.stems import stem_of, stems_of
from multitext.corpus.phrases.suggestions import LONGEST_SOURCE
from multitext.corpus.phrases.vocabulary import Spellings, function_words, is_number

LONGEST_TARGET = 4
MOST_TRANSLATIONS = 5
KIN = 2
"""How many sightings a word borrows from all the words of its stem."""
RAREST = 0.04
"""A translation that explains less than this share of a word's sightings is noise."""
OWNED = 0.03
"""A function word translates a word only if at least this share of its own uses does so."""
PHRASE_SIGHTINGS = 2
PHRASE_SHARE = 0.25
FEW_PAIRS, SIGHTINGS_IN_FEW = 300, 3
"""With fewer pairs, a translation seen once is wrong about nine times in ten."""


def learn_translations(pairs: Sequence[tuple[Sentence, Sentence]]) -> dict[str, list[str]]:
    """By a source phrase's key, its translations as people write them, best first."""
    tally = _Tally([source for source, _ in pairs], [target for _, target in pairs])
    stems = [(stems_of(source.words), stems_of(target.words)) for source, target in pairs]
    for index, links in align(stems):
        tally.count(*pairs[index], links)
    return {
        key: [tally.spellings[each] for each in _best(scores)]
        for key, scores in (*tally.words(), *tally.phrases())
        if scores
    }


def _best(scores: Mapping[str, float]) -> list[str]:
    return sorted(scores, key=scores.__getitem__, reverse=True)[:MOST_TRANSLATIONS]


class _Tally:
    """How often each source phrase was seen translated as each target phrase."""

    def __init__(self, sources: Sequence[Sentence], targets: Sequence[Sentence]) -> None:
        minor = function_words(sources)
        self.content_words = Counter(
            word
            for sentence in sources
            for word in sentence.words
            if word not in minor and not is_number(word)
        )
        self.minor_targets = function_words(targets)
        self.sightings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.spellings = Spellings()
        self.least = SIGHTINGS_IN_FEW if len(sources) < FEW_PAIRS else 0

    def count(self, source: Sentence, target: Sentence, links: Links) -> None:
        # A word's partners may stand apart, or be shared. Each is then a translation by itself.
        singles = {((i, i + 1), (j, j + 1)) for i, j in links}
        spans = singles.union(phrase_pairs(links, LONGEST_SOURCE, LONGEST_TARGET))
        for (start, stop), translated in sorted(spans):
            if (
                source.words[start] in self.content_words
                and source.words[stop - 1] in self.content_words
                and source.is_phrase(start, stop)
                and target.is_phrase(*translated)
            ):
                self.sightings[source.key(start, stop)][target.key(*translated)] += 1
                self.spellings.note(target, *translated)

    def words(self) -> Iterator[tuple[str, Mapping[str, float]]]:
        by_stem: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for word in self.content_words:
            by_stem[stem_of(word)].update(self.sightings[word])
        for word, count in self.content_words.items():
            own, kin = self.sightings[word], by_stem[stem_of(word)]
            scores, total = {}, kin.total()
            for translation in dict.fromkeys([*own, *_best(kin)]):
                score = (own[translation] + KIN * kin[translation] / total) / (count + KIN)
                if score >= RAREST and self._says_something(translation, own[translation]):
                    scores[translation] = score
            yield word, scores

    def phrases(self) -> Iterator[tuple[str, Mapping[str, float]]]:
        for key, seen in self.sightings.items():
            if key not in self.content_words:
                least = max(PHRASE_SIGHTINGS, PHRASE_SHARE * seen.total())
                sure = {each: count for each, count in seen.items() if count >= least}
                yield key, {each: n for each, n in sure.items() if self._says_something(each, n)}

    def _says_something(self, translation: str, sightings: int) -> bool:
        return sightings >= self.least and any(
            sightings >= OWNED * self.minor_targets.get(word, 0) for word in translation.split()
        )
