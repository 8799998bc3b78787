"""Queries that resemble a stored text as real ones do, and what a full scan finds for them."""

from rapidfuzz import fuzz, process

from multitext.text.words import fold


def with_typos(text, random):
    letters = list(text)
    for _ in range(max(1, round(len(text) * random.uniform(0.02, 0.25)))):
        at = random.randrange(len(letters))
        letters[at] = random.choice(["", random.choice(text), letters[at] + random.choice(text)])
    return "".join(letters)


def with_other_endings(text, random):
    def inflected(word):
        return word[: -random.randint(1, 2)] + random.choice(text.split())[-2:]

    return " ".join(
        inflected(w) if len(w) > 3 and random.random() < 0.7 else w for w in text.split()
    )


def with_other_words(text, random):
    words, share = text.split(), random.uniform(0.1, 0.4)
    changed = (random.choice(["", *words]) if random.random() < share else word for word in words)
    return " ".join(filter(None, changed))


def cut_short(text, random):
    return text[: max(1, round(len(text) * random.uniform(0.55, 0.9)))]


CHANGES = [with_typos, with_other_endings, with_other_words, cut_short]


def near_copies(texts, count, random):
    changed = (CHANGES[n % len(CHANGES)](random.choice(texts), random) for n in range(count))
    return [text for text in changed if text.strip()]


class FullScan:
    def __init__(self, pairs):
        self.pairs = list(dict.fromkeys(pairs))
        self.sources = [fold(source) for source, _ in self.pairs]

    def scores(self, query, limit):
        """The best scores of 70 or more."""
        options = {"scorer": fuzz.ratio, "score_cutoff": 70, "limit": limit}
        return [score for _, score, _ in process.extract(fold(query), self.sources, **options)]

    def recall(self, queries, sources_found, limit):
        """The share of the scan's best matches that were found. One may stand for its equal."""
        hits = total = 0
        for query, sources in zip(queries, sources_found, strict=True):
            best = self.scores(query, limit)
            found = [fuzz.ratio(fold(query), fold(source)) for source in sources]
            hits += sum(score >= best[-1] for score in found)
            total += len(best)
        return hits / total
