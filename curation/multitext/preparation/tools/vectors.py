from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from multitext.corpus.describing import vectors
from multitext.corpus.describing.vectors import Embedding
from multitext.preparation import fields
from multitext.preparation.bench import Bench
from multitext.preparation.options import Options
from multitext.preparation.tool import Tool


def _setting(name: str, label: Any) -> forms.IntegerField:
    low, high = vectors.LIMITS[name]
    initial = getattr(Embedding, name)
    return forms.IntegerField(label=label, initial=initial, min_value=low, max_value=high)


class Form(Options):
    advanced = ["min_count", "neighbours", "map_words", "dimensions", "window", "epochs", "seed"]

    language = fields.Language(label=_("Language"))
    words = fields.words(_("Words to look up"), _("With spaces between them."))
    min_count = _setting("min_count", _("Least count of a word"))
    neighbours = _setting("neighbours", _("Nearest words"))
    map_words = _setting("map_words", _("Words on the map"))
    dimensions = _setting("dimensions", _("Dimensions"))
    window = _setting("window", _("Words of context"))
    epochs = _setting("epochs", _("Passes over the text"))
    seed = fields.seed()

    def check(self, **options: Any) -> None:
        _embedding(**options)


def _embedding(words: str, **options: Any) -> Embedding:
    return Embedding(words=words.split(), **options)


def run(bench: Bench, **options: Any) -> None:
    from multitext.corpus.describing.figures import maps_of

    table = bench.take(languages=[options["language"]])
    space = vectors.word_space(table, _embedding(**options), bench.watcher)
    bench.run.report = {"vectors": asdict(space), "maps": [each.svg for each in maps_of(space)]}


TOOL = Tool(
    "vectors",
    _("Word map"),
    _("Find the words that are used alike, and draw a map of them (word2vec)."),
    Form,
    run,
)
