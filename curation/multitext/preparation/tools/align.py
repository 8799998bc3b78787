from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from multitext.preparation import fields
from multitext.preparation.bench import Bench
from multitext.preparation.options import Making
from multitext.preparation.tool import Tool


class Form(Making):
    suffix = "-aligned"
    advanced = ["pivot", "max_distance"]

    others = fields.OtherDatasets(label=_("Other datasets"))
    find_reference = fields.switch(
        _("No dataset is the reference"), _("Use the wording on which most of them agree.")
    )
    pivot = fields.Language(
        label=_("Shared language"), required=False, help_text=_("If they share several.")
    )
    max_distance = forms.IntegerField(
        label=_("Greatest difference (%)"),
        initial=35,
        min_value=0,
        max_value=50,
        help_text=_("Lines that differ more are never paired."),
    )


def run(bench: Bench, slug: str, others: list[str], find_reference: bool, **options: Any) -> None:
    from multitext.corpus.aligning import REFERENCE, Aligning, align, consensus

    reference, aligning = bench.take(), Aligning(**options)
    bitexts = {name: bench.take(name) for name in others}
    bench.check_room()
    if find_reference:
        bitexts = {bench.dataset.slug: reference, **bitexts}
        reference = consensus(bitexts, aligning, bench.watcher)
    bench.ledger.languages[REFERENCE] = reference.columns
    bench.make(slug, align(reference, bitexts, aligning, bench.watcher))


TOOL = Tool(
    "align",
    _("Align"),
    _("Put other datasets in the order of this one, even if their shared text differs a bit."),
    Form,
    run,
)
