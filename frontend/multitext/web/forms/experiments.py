from collections.abc import Mapping
from itertools import product
from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext_lazy as _

from multitext.engines.material import Direction
from multitext.experiments.corpora import Corpus
from multitext.experiments.plans import (
    DEFAULT_MINUTES,
    MAX_MINUTES,
    MAX_REPEATS,
    Choice,
    Plan,
    Use,
)
from multitext.experiments.transfer import parents
from multitext.web.forms.directions import language_labels
from multitext.web.forms.systems import RecipeForm, as_choices, system_name_field

CHECKBOXES = forms.CheckboxSelectMultiple


class ExperimentForm(RecipeForm):
    """Besides these fields, each corpus has one for its use and one for its repeats."""

    sources = forms.MultipleChoiceField(label=_("From"), required=False, widget=CHECKBOXES)
    targets = forms.MultipleChoiceField(label=_("Into"), widget=CHECKBOXES)
    both_ways = forms.BooleanField(label=_("Also the other way"), required=False)
    parent = forms.ChoiceField(label=_("Start from this model"), required=False)
    pretrain = forms.MultipleChoiceField(label=_("Texts"), required=False, widget=CHECKBOXES)
    pretrain_sources = forms.MultipleChoiceField(label=_("From"), required=False, widget=CHECKBOXES)
    pretrain_targets = forms.MultipleChoiceField(label=_("Into"), required=False, widget=CHECKBOXES)
    gpu = forms.BooleanField(label=_("Train on a GPU"), required=False)
    slug = system_name_field()
    max_minutes = forms.IntegerField(
        label=_("Time limit in minutes"),
        initial=DEFAULT_MINUTES,
        min_value=1,
        max_value=MAX_MINUTES,
    )

    def __init__(
        self, data: Any, corpora: Mapping[str, Corpus], initial: dict[str, Any], *, has_gpu: bool
    ) -> None:
        super().__init__(data, initial)
        self.corpora = corpora
        names = language_labels(code for each in corpora.values() for code in each.languages)
        ends = ("sources", "targets", "pretrain_sources", "pretrain_targets")
        self.offer(
            **dict.fromkeys(ends, names),
            pretrain=as_choices(corpora),
            parent={"": "–"} | as_choices(each.slug for each in parents()),
        )
        if not has_gpu:
            del self.fields["gpu"]
        for name in corpora:
            self.fields[f"use:{name}"] = forms.ChoiceField(
                required=False,
                choices=[("", "–"), *(each for each in Use.choices if each[0] != Use.PRETRAIN)],
                widget=forms.Select({"aria-label": name}),
            )
            self.fields[f"repeats:{name}"] = forms.IntegerField(
                required=False,
                initial=1,
                min_value=1,
                max_value=MAX_REPEATS,
                widget=forms.NumberInput({"aria-label": f"{_('Weight')}: {name}"}),
            )

    def fields_of(self, corpus: str) -> tuple[forms.BoundField, forms.BoundField]:
        return self[f"use:{corpus}"], self[f"repeats:{corpus}"]

    def plan(self) -> Plan:
        recipe = self.chosen_recipe()
        kind, asked = recipe.kind, self.cleaned_data
        if kind.edits:
            directions = [Direction(each, each) for each in asked["targets"]]
        else:
            directions = _between(asked["sources"], asked["targets"])
        directions += [e.backwards for e in directions if asked["both_ways"] and kind.is_neural]
        chosen = [
            Choice(name, use, asked[f"repeats:{name}"] or 1)
            for name in self.corpora
            if (use := asked[f"use:{name}"])
        ]
        plan = Plan(recipe, list(dict.fromkeys(directions)), chosen, asked["max_minutes"])
        if not kind.transfers:
            return plan
        return msgspec.structs.replace(
            plan,
            corpora=chosen + [Choice(name, Use.PRETRAIN) for name in asked["pretrain"]],
            parent=asked["parent"],
            pretraining=_between(asked["pretrain_sources"], asked["pretrain_targets"]),
        )


def _between(sources: list[str], targets: list[str]) -> list[Direction]:
    return [Direction(*pair) for pair in product(sources, targets) if len(set(pair)) > 1]
