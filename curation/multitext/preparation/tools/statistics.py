from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from multitext.datasets.queries import dataset_named
from multitext.preparation import fields
from multitext.preparation.bench import Bench
from multitext.preparation.inputs import Input
from multitext.preparation.options import Options
from multitext.preparation.tool import Tool


class Form(Options):
    advanced = ["top", "keep_case"]

    languages = fields.Languages(label=_("Languages"))
    against = fields.OtherDataset(
        label=_("Compare with"),
        required=False,
        help_text=_("To count the words that it lacks. Choose the training set."),
    )
    top = forms.IntegerField(label=_("Commonest words"), initial=20, min_value=1, max_value=1000)
    keep_case = fields.switch(_("Count words with capitals apart"))


def run(bench: Bench, languages: list[str], against: str, **options: Any) -> None:
    from multitext.corpus.describing.figures import figures_of
    from multitext.corpus.describing.statistics import Describing, describe

    table = bench.take(languages=languages)
    other = bench.consult(Input.of(dataset_named(against))) if against else None
    found = describe(table, Describing(**options), bench.watcher, against=other)
    plots = {
        each.language: [(figure.name, figure.svg) for figure in figures_of(each)]
        for each in found.languages
    }
    bench.run.report = {"statistics": asdict(found), "plots": plots}


TOOL = Tool(
    "statistics",
    _("Statistics"),
    _("Count words, lengths, characters and scripts, with plots."),
    Form,
    run,
)
