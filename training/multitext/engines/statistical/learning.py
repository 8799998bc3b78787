"""From parallel text to a translator that is not tuned yet."""

from collections.abc import Iterator, Sequence

from multitext.corpus.phrases.alignment import align
from multitext.corpus.phrases.stems import stems_of
from multitext.engines.interface import Report, Run
from multitext.engines.material import Bitext, Material
from multitext.engines.statistical.extraction import Aligned
from multitext.engines.statistical.fit import Fit
from multitext.engines.statistical.model import PhraseModel
from multitext.engines.statistical.names import learn_speller
from multitext.engines.statistical.relevance import relevance
from multitext.engines.statistical.settings import PhraseSettings
from multitext.engines.statistical.tokens import Tokenizer, Writer, keys_of
from multitext.engines.statistical.translator import Translator
from multitext.errors import RefusalError
from multitext.languages.codes import script_of
from multitext.languages.wording import worded, worded_plural

LONGEST_PAIR = 120
NEAR = 0.6
Tokens = list[str]


def learn(settings: PhraseSettings, material: Material, run: Run) -> tuple[Translator, Fit]:
    [direction] = material.directions
    of_source, of_target = map(Tokenizer, direction)
    bitexts = [each for each in (*material.train, *material.dictionaries) if each.pairs]
    corpora = [[(of_source(s), of_target(t)) for s, t in each.pairs] for each in bitexts]
    dev = [line for each in material.dev for line in each.targets]
    if not any(wanted := [keys_of(of_target(line)) for line in dev]):
        raise RefusalError(worded("The dev data's translations hold no visible text."))
    weights = relevance([[keys_of(target) for _, target in corpus] for corpus in corpora], wanted)
    for bitext, weight in zip(bitexts, weights, strict=True):
        run.report(
            Report(
                worded(
                    "A pair from {bitext} weighs {weight}.",
                    bitext=bitext.name,
                    weight=format(weight * bitext.repeats, ".2f"),
                ),
                0.02,
            )
        )
    written = [
        (pair, weight * bitext.repeats, weight >= NEAR)
        for bitext, corpus, weight in zip(bitexts, corpora, weights, strict=True)
        for pair in corpus
        if max(map(len, pair)) <= LONGEST_PAIR
    ]
    keyed = [(keys_of(source), keys_of(target)) for (source, target), _, _ in written]

    run.report(
        Report(
            worded_plural(
                "Aligning the words of {count} pair.",
                "Aligning the words of {count} pairs.",
                len(keyed),
            ),
            0.05,
        )
    )
    links = dict(align([(stems_of(s), stems_of(t)) for s, t in keyed]))
    corpus = [Aligned(*keyed[n], links[n], *written[n][1:]) for n in sorted(links)]
    if not corpus:
        raise RefusalError(
            worded(
                "No training pair has from 1 to {limit} tokens on both sides. `multitext corpus "
                "sentences` splits paragraphs.",
                limit=LONGEST_PAIR,
            )
        )
    mono = [
        line for each in material.mono if each.language == direction.target for line in each.lines
    ]

    run.report(Report(worded("Counting phrases and n-grams."), 0.15))
    model = PhraseModel.learn(settings, corpus, (keys_of(of_target(line)) for line in mono))
    speller = None
    if settings.transliterate and script_of(direction.source) != script_of(direction.target):
        run.report(Report(worded("Learning how names are spelt."), 0.25))
        by_relevance = sorted(links, key=lambda n: (-written[n][1], n))
        speller = learn_speller(
            name for n in by_relevance for name in _names(*written[n][0], sorted(links[n]))
        )
    targets = (line for each in bitexts for line in each.targets)
    writer = Writer.learn(of_target, targets, dev)
    entries = entries_of(material.dictionaries)
    words = {key: tokens for key, tokens in entries.items() if " " not in key}
    fit = Fit.count(
        (pair for each in material.train for pair in each.pairs),
        ((stems_of(keyed[n][0]), stems_of(keyed[n][1]), links[n]) for n in sorted(links)),
    )
    return Translator(direction, model, speller, writer, words), fit


def entries_of(dictionaries: Sequence[Bitext]) -> dict[str, Tokens]:
    """Each headword's first translation."""
    entries: dict[str, Tokens] = {}
    for each in dictionaries:
        of_source, of_target = map(Tokenizer, each.direction)
        for source, target in each.pairs:
            entries.setdefault(" ".join(keys_of(of_source(source))), of_target(target))
    return entries


def _names(
    source: Tokens, target: Tokens, links: Sequence[tuple[int, int]]
) -> Iterator[tuple[str, str]]:
    """Linked words of which one has a capital inside its sentence."""
    for i, j in links:
        is_name = (i > 0 and source[i].istitle()) or (j > 0 and target[j].istitle())
        if is_name and source[i].lower() != target[j].lower():
            yield source[i].lower(), target[j].lower()
