"""The campaign that translated NLLB-Seed into Nko, played again from its edit log.

The team is the smallest that can finish: one member of each verifier level, who all translate.
"""

import math
import re
import statistics
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import chain, groupby, pairwise

import pytest
from rapidfuzz.distance import Levenshtein

from tests.product import submission
from tests.real.files import columns_of, lines_of, numbered

LEVELS = {"translator": 0, "first-reviewer": 1, "second-reviewer": 2, "third-reviewer": 3}
SOURCES = ["ary_Arab", "eng_Latn", "bam_Latn"]  # not in the order of their import
VERSIONS = [f"nqo_Nkoo.v{number}" for number in (1, 2, 3, 4)]
RATES = [("translate", "word", "0.0375", "USD"), ("review", "segment", "1500", "GNF")]


@dataclass
class Segment:
    sources: list
    typed: list
    """The four texts of the log, as people typed them."""
    authors: list = field(default_factory=list)

    @property
    def stored(self):
        return [unicodedata.normalize("NFC", text).strip() for text in self.typed]

    @property
    def rounds(self):
        return 3 if len(set(self.stored[:3])) == 1 else 4

    @property
    def versions(self):
        return [self.stored[min(round, self.rounds - 1)] for round in range(4)]


def read_log(corpora):
    sources = zip(*(lines_of(corpora / "nllb-seed" / code) for code in SOURCES), strict=True)
    log = zip(*(lines_of(corpora / "nllb-seed-edits" / name) for name in VERSIONS), strict=True)
    segments = {}
    for number, (texts, (first, *reviews)) in enumerate(zip(sources, log, strict=True), 1):
        shown = [
            {"language": code, "text": text} for code, text in zip(SOURCES, texts, strict=True)
        ]
        # The log has lost two first translations. Their first reviews stand in for them.
        segments[str(number)] = Segment(shown, [first if first.strip() else reviews[0], *reviews])
    return segments


def start_campaign(product, corpora):
    """Return each member's token."""
    others = [file for file in (corpora / "nllb-seed").iterdir() if file.name != "nqo_Nkoo"]
    product.run("org", "create", "nko")
    product.run("dataset", "import", "nko/seed", *sorted(others))
    profile = ["--language", "nqo_Nkoo", "--sources", ",".join(SOURCES), "--verifier-level"]
    tokens = {name: product.member("nko", name, *profile, level) for name, level in LEVELS.items()}
    product.run("project", "create", "nko/seed", "--dataset=seed", "--target=nqo_Nkoo", "--grace=0")
    product.serve()
    return tokens


def answer(assignment, segment, member):
    """Check an assignment against the workflow's rules, and submit what the log says."""
    round = assignment["round"]
    assert round == len(segment.authors), "rounds come in order, once each"
    assert round < segment.rounds, "a third review follows only an edit"
    assert round <= LEVELS[member], "round n needs verifier level n"
    assert member not in segment.authors, "nobody gets a segment twice"
    assert assignment["text"] == ["", *segment.stored][round]
    assert assignment["sources"] == segment.sources
    segment.authors.append(member)
    return submission(assignment, segment.typed[round])


def work_until_idle(product, token, member, segments):
    """Return how many submissions the member made."""
    outbox, count = [], 0
    while True:
        reply = product.sync("nko", token, actions=outbox)
        assert reply["results"] == [{"id": each["id"], "status": "accepted"} for each in outbox]
        count += len(outbox)
        held = Counter(each["round"] > 0 for each in reply["assignments"])
        if not held:
            return count
        assert max(held.values()) <= 50, "a member holds 50 translations and 50 reviews at most"
        outbox = [answer(each, segments[each["segment"]], member) for each in reply["assignments"]]


def check_exports(product, segments):
    rounds = map(list, zip(*(segment.versions for segment in segments), strict=True))
    columns = dict(zip(VERSIONS, rounds, strict=True))
    columns["nqo_Nkoo"] = columns["nqo_Nkoo.v4"]
    for format in ("lines", "jsonl", "csv"):
        product.run("project", "export", "nko/seed", "--format", format, "--output", format)
    assert {file.name: lines_of(file) for file in (product.folder / "lines").iterdir()} == columns
    for format in ("jsonl", "csv"):
        assert columns_of(product.folder / format, format) == numbered(columns), format


def check_edits(product, segments):
    report = product.json("report", "edits", "nko/seed")
    assert report["segments"] == len(segments)
    reviews = zip(*(pairwise(segment.versions) for segment in segments), strict=True)
    for reported, pairs in zip(report["rounds"], reviews, strict=True):
        distances = [Levenshtein.distance(old, new) for old, new in pairs if old != new]
        error = statistics.stdev(distances) / math.sqrt(len(distances))
        assert reported["edited"] == len(distances)
        assert reported["mean_distance"] == pytest.approx(statistics.mean(distances), abs=0.01)
        assert reported["standard_error"] == pytest.approx(error, abs=0.01)


def check_work(product, segments):
    reported = Counter()
    for row in product.json("report", "work", "nko"):
        reported[row["username"], row["kind"]] += row["segments"]
    assert reported == Counter(
        (author, "review" if round else "translate")
        for segment in segments
        for round, author in enumerate(segment.authors)
    )


def count_words(text):
    """Runs of letters, marks and digits, and Chinese characters, without the product's splitter."""
    text = re.sub("[\u4e00-\u9fff]", r" \g<0> ", text)
    runs = groupby(text, lambda c: unicodedata.category(c)[0] in "LMN" or c in "\u200c\u200d")
    return sum(is_word for is_word, _ in runs)


def check_pay(product, segments):
    for kind, per, amount, currency in RATES:
        terms = ["--kind", kind, "--per", per, "--amount", amount, "--currency", currency]
        product.run("rate", "set", "nko", *terms)
    owed = Counter()
    for segment in segments:
        translator, *reviewers = segment.authors
        owed[translator, "USD"] += count_words(segment.sources[1]["text"]) * Decimal("0.0375")
        for reviewer in reviewers:
            owed[reviewer, "GNF"] += 1_500

    months = sorted({row["month"] for row in product.json("report", "work", "nko")})
    closed = (product.json("payroll", "nko", "--month", month, "--close") for month in months)
    rows, paid = list(chain.from_iterable(closed)), Counter()
    for row in rows:
        paid[row["username"], row["currency"]] += Decimal(row["amount"])
    counts = [sum(row[name] for row in rows) for name in ("translations", "reviews", "unrated")]
    assert counts == [6_193, 16_470, 0]
    assert paid.keys() == owed.keys()
    for key, amount in owed.items():
        assert abs(paid[key] - amount) <= Decimal("0.005") * len(months), "rounded once a month"


def test_the_nko_campaign_ends_with_its_real_texts_edits_work_and_pay(product, corpora):
    log = read_log(corpora)
    tokens = start_campaign(product, corpora)

    # Those who review last come first, so each could take the work that would strand a segment.
    turns, submissions = list(reversed(tokens.items())), 0
    while made := sum(work_until_idle(product, token, member, log) for member, token in turns):
        submissions += made
        product.gather_statistics()

    segments = list(log.values())
    assert [id for id, segment in log.items() if len(segment.authors) < segment.rounds] == []
    assert (len(segments), submissions) == (6_193, 22_663)
    [status] = product.json("report", "status", "nko/seed")
    assert status["finished"] == 6_193
    check_exports(product, segments)
    check_edits(product, segments)
    check_work(product, segments)
    check_pay(product, segments)
