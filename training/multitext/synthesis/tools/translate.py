from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from multitext.datasets.models import Column, Dataset
from multitext.datasets.queries import columns_of
from multitext.errors import RefusalError
from multitext.formats.table import Row
from multitext.jobs.models import Lane
from multitext.languages.codes import parse_code
from multitext.languages.wording import worded
from multitext.preparation import fields
from multitext.preparation.bench import Bench
from multitext.preparation.tool import Tool
from multitext.synthesis.options import WithModel, direction_of


class Form(WithModel):
    advanced = ["into", "code", "again"]

    code = forms.CharField(
        label=_("New code"),
        required=False,
        max_length=64,
        widget=forms.TextInput(fields.CODE),
        help_text="fra_Latn_mt",
    )
    again = fields.switch(_("Replace a machine-made language with this code"))

    def check(self, **options: Any) -> None:
        _check_is_no_draft(self.dataset, direction_of(**options).target)
        _replaced(self.dataset, _code(**options), options["again"])


def _code(code: str, **options: Any) -> str:
    direction = direction_of(**options)
    if (code := parse_code(code or direction.target)) == direction.source:
        raise RefusalError(
            worded("The model translates from {code}. Give the result another code.", code=code)
        )
    return code


def _check_is_no_draft(dataset: Dataset, language: str) -> None:
    """Under another code, it would still stand before those who write the references."""
    if dataset.is_evaluation and dataset.projects.filter(target=language).exists():
        raise RefusalError(_("An evaluation set gets no drafts, and no model learns from it."))


def _replaced(dataset: Dataset, code: str, again: bool) -> list[Column]:
    """What people wrote, or are writing, is never replaced or stood in for."""
    other = worded("Under More options, give another code, such as {code}_mt.", code=code[:8])
    if project := dataset.projects.filter(target=code).first():
        raise RefusalError(
            worded(
                "People write {code} in the project {project}. {remedy}",
                code=code,
                project=project.slug,
                remedy=other,
            )
        )
    present = [each for each in columns_of(dataset) if each.language == code]
    if any(each.origin != Column.Origin.MACHINE for each in present):
        raise RefusalError(
            worded(
                "{dataset} has {code} already. {remedy}",
                dataset=dataset.slug,
                code=code,
                remedy=other,
            )
        )
    if present and not again:
        raise RefusalError(
            worded(
                "{dataset} has a machine-made {code}. {remedy} Or have it replaced.",
                dataset=dataset.slug,
                code=code,
                remedy=other,
            )
        )
    return present


def run(bench: Bench, again: bool, **options: Any) -> None:
    from multitext.engines.synthetic.languages import add_language
    from multitext.synthesis.loading import recorded_model

    direction, code = direction_of(**options), _code(**options)
    _check_is_no_draft(bench.dataset, direction.target)
    replaced = _replaced(bench.dataset, code, again)
    table = bench.take(languages=[direction.source])
    bench.mark(code, Column.Origin.MACHINE)
    with recorded_model(bench, options["model"]) as model:
        made = add_language(table, model, direction, bench.watcher, code)
        rows = (Row(row.id, row.texts[-1:]) for row in made.rows)
        bench.add_languages(replace(made, columns=[code], rows=rows), replaced)


TOOL = Tool(
    "translate",
    _("Add a machine-made language"),
    _("Have a model translate or transliterate the dataset, as a source for translators."),
    Form,
    run,
    Lane.LONG,
)
