from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import Any

import msgspec
from django import forms
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from multitext.engines.material import Direction
from multitext.experiments.actions import MAX_SENTENCE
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
from multitext.languages.names import name_of
from multitext.web.forms.fields import CODES, set_choices
from multitext.web.forms.systems import RecipeForm, as_choices, like_recipe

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
    slug = forms.SlugField(
        label=_("Short name"), max_length=64, required=False, widget=forms.TextInput(CODES)
    )
    max_minutes = forms.IntegerField(
        label=_("Time limit in minutes"),
        initial=DEFAULT_MINUTES,
        min_value=1,
        max_value=MAX_MINUTES,
    )

    def __init__(
        self, data: Any, corpora: Mapping[str, Corpus], *, like: Plan | None, has_gpu: bool
    ) -> None:
        super().__init__(data, initial=_like(like) if like else _usual(corpora))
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

    def rows(self) -> Iterator[tuple[Corpus, forms.BoundField, forms.BoundField]]:
        for name, corpus in self.corpora.items():
            yield corpus, self[f"use:{name}"], self[f"repeats:{name}"]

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


def _usual(corpora: Mapping[str, Corpus]) -> dict[str, Any]:
    """The largest project, or else the largest other corpus with two languages."""
    for each in sorted(
        corpora.values(), key=lambda e: (not e.name.startswith("project:"), -e.size)
    ):
        if len(each.languages) > 1 and not each.is_evaluation:
            ends = {"sources": each.languages[:1], "targets": each.languages[-1:]}
            return {**ends, f"use:{each.name}": Use.TRAIN}
    return {}


def _like(plan: Plan) -> dict[str, Any]:
    directions, listed = plan.directions, [e for e in plan.corpora if e.use != Use.PRETRAIN]
    both_ways = all(each.backwards in directions for each in directions)
    forward = [e for n, e in enumerate(directions) if e.backwards not in directions[:n]]
    return {
        "sources": [each.source for each in forward],
        "targets": [each.target for each in forward],
        "both_ways": both_ways,
        "max_minutes": plan.max_minutes,
        "parent": plan.parent,
        "pretrain": [each.corpus for each in plan.chosen_for(Use.PRETRAIN)],
        "pretrain_sources": [each.source for each in plan.pretraining],
        "pretrain_targets": [each.target for each in plan.pretraining],
        **like_recipe(plan.recipe),
        **{f"use:{each.corpus}": each.use for each in listed},
        **{f"repeats:{each.corpus}": each.repeats for each in listed},
    }


class SentenceForm(forms.Form):
    direction = forms.TypedChoiceField(
        label=_("Direction"), coerce=lambda value: Direction(*value.split())
    )
    text = forms.CharField(
        label=_("Sentence"), max_length=MAX_SENTENCE, widget=forms.TextInput({"dir": "auto"})
    )

    def __init__(self, data: Any, plan: Plan, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        directions = ((" ".join(each), direction_label(*each)) for each in plan.directions)
        set_choices(self, "direction", directions)


def direction_label(source: str, target: str) -> str:
    names = {"source": name_of(source, get_language()), "target": name_of(target, get_language())}
    return _("%(source)s to %(target)s") % names


def language_labels(codes: Iterable[str]) -> dict[str, str]:
    return {code: f"{name_of(code, get_language())} ({code})" for code in sorted(set(codes))}
