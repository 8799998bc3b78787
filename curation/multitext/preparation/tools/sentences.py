from typing import Any

from django.utils.translation import gettext_lazy as _

from multitext.preparation import fields
from multitext.preparation.bench import Bench
from multitext.preparation.options import Making
from multitext.preparation.tool import Tool


class Form(Making):
    suffix = "-sentences"
    advanced = ["min_ratio", "max_ratio", "also", "abbreviations"]

    languages = fields.Languages(label=_("Languages"))
    by_length = fields.switch(
        _("Match the other sentences by their length"),
        _("Otherwise a paragraph stays whole if its sentences do not pair off."),
    )
    min_ratio = fields.ratio(_("Lowest ratio"), 0.5)
    max_ratio = fields.ratio(_("Highest ratio"), 2)
    also = fields.words(_("More signs that end a sentence"), ": ;")
    abbreviations = fields.words(_("Abbreviations"), _("With spaces between them."))

    def check(self, **options: Any) -> None:
        fields.check_order(options["min_ratio"], options["max_ratio"])


def run(
    bench: Bench, slug: str, languages: list[str], also: str, abbreviations: str, **options: Any
) -> None:
    from multitext.corpus.sentences.paragraphs import Sentences, to_sentences

    short = [word.rstrip(".") for word in abbreviations.split()]
    sentences = Sentences(also="".join(also.split()), abbreviations=short, **options)
    bench.make(slug, to_sentences(bench.take(languages=languages), sentences, bench.watcher))


TOOL = Tool(
    "sentences",
    _("Sentences"),
    _("Cut paragraphs into sentences, where all the languages agree."),
    Form,
    run,
)
