from collections.abc import Iterator
from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from multitext.corpus.augmenting.synonyms import Synonyms, groups_in_glossary, groups_in_list
from multitext.datasets.models import Column
from multitext.datasets.queries import dataset_named
from multitext.errors import RefusalError
from multitext.formats.table import Row, Table
from multitext.glossary.models import Status, Term
from multitext.glossary.queries import terms_seen_by
from multitext.organizations.permissions import OPERATOR
from multitext.preparation import fields
from multitext.preparation.bench import Bench
from multitext.preparation.inputs import Input
from multitext.preparation.options import Making
from multitext.preparation.tool import Tool

OPERATIONS = {
    "swap": _("Swap words"),
    "delete": _("Delete words"),
    "replace": _("Replace words with synonyms"),
    "insert": _("Insert synonyms"),
    "no-case": _("Without capitals"),
    "no-punctuation": _("Without punctuation"),
    "no-tones": _("Without tone marks"),
    "plain": _("Without all three"),
}
SOURCES = ("glossary", "dictionary", "synonyms")


class Form(Making):
    suffix = "-augmented"
    advanced = ["copies", "rate", "keep_originals", "seed"]

    language = fields.Language(label=_("Language to change"))
    operations = fields.Several(
        label=_("Changes"), choices=OPERATIONS.items(), initial=["swap", "delete"]
    )
    glossary = fields.switch(
        _("Take synonyms from the glossary"), _("They are the words with the same translation.")
    )
    dictionary = fields.OtherDataset(
        label=_("Take synonyms from a dataset"),
        required=False,
        help_text=_("They are the words with the same translation."),
    )
    synonyms = fields.Document(
        label=_("Synonyms"), help_text=_("A group on each line, with commas between its words.")
    )
    copies = fields.copies()
    rate = fields.rate()
    keep_originals = fields.switch(_("Keep the original segments"), initial=True)
    seed = fields.seed()

    def check(self, **options: Any) -> None:
        needs_synonyms = {"replace", "insert"}.intersection(options["operations"])
        if bool(needs_synonyms) != any(options[name] for name in SOURCES):
            raise RefusalError(_("Choose both: a change that uses synonyms, and where they are."))


def run(bench: Bench, slug: str, **options: Any) -> None:
    from multitext.corpus.augmenting.augment import Augmenting, augment

    table, language = bench.take(), options["language"]
    groups = _groups(bench, language, *(options.pop(name) for name in SOURCES))
    synonyms = Synonyms(groups)
    bench.mark(language, Column.Origin.SYNTHETIC)
    bench.make(slug, augment(table, Augmenting(**options), bench.watcher, synonyms=synonyms))


def _groups(
    bench: Bench, language: str, from_glossary: bool, slug: str, listed: str
) -> Iterator[list[str]]:
    yield from groups_in_list(listed.splitlines())
    if slug:
        dataset = dataset_named(slug)
        bench.is_evaluation |= dataset.is_evaluation
        yield from groups_in_glossary(bench.consult(Input.of(dataset)), language)
    for pair in _glossary_pairs(language) if from_glossary else ():
        terms = bench.consult(Input(f"glossary {' '.join(pair)}", partial(_glossary, *pair)))
        yield from groups_in_glossary(terms, language)


def _glossary_pairs(language: str) -> list[tuple[str, str]]:
    pairs = _approved().values_list("source_language", "target_language").distinct()
    return sorted(pair for pair in pairs if language in pair)


def _glossary(source: str, target: str) -> Table:
    terms = _approved().filter(source_language=source, target_language=target).order_by("pk")
    found = terms.values_list("pk", "source", "target")
    return Table([source, target], (Row(str(pk), texts) for pk, *texts in found))


def _approved() -> QuerySet[Term]:
    return terms_seen_by(OPERATOR).filter(status=Status.APPROVED)


TOOL = Tool(
    "augment",
    _("Augment"),
    _("Add changed copies of the segments, to train on. They are marked as synthetic."),
    Form,
    run,
)
