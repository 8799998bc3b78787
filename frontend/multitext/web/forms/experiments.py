from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import Any

from django import forms
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from multitext.engines.material import Direction
from multitext.engines.recipes import MAX_LENGTH, recipe_named, recipe_names
from multitext.experiments.actions import MAX_SENTENCE
from multitext.experiments.corpora import Corpus
from multitext.experiments.plans import (
    DEFAULT_MINUTES,
    DEFAULT_RECIPE,
    MAX_MINUTES,
    MAX_REPEATS,
    Choice,
    Plan,
    Use,
    choose_recipe,
    recipe_text,
    recipes,
)
from multitext.languages.names import name_of
from multitext.web.forms.team import CODES


class ExperimentForm(forms.Form):
    """Besides these fields, each corpus has one for its use and one for its repeats."""

    sources = forms.MultipleChoiceField(label=_("From"), widget=forms.CheckboxSelectMultiple)
    targets = forms.MultipleChoiceField(label=_("Into"), widget=forms.CheckboxSelectMultiple)
    both_ways = forms.BooleanField(label=_("Also the other way"), required=False)
    recipe = forms.ChoiceField(
        label=_("Recipe"), initial=DEFAULT_RECIPE, widget=forms.Select({"lang": "en", "dir": "ltr"})
    )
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
    recipe_text = forms.CharField(
        label=_("Your own recipe (TOML)"),
        required=False,
        max_length=MAX_LENGTH,
        widget=forms.Textarea({**CODES, "rows": 12}),
    )

    def __init__(
        self, data: Any, corpora: Mapping[str, Corpus], *, like: Plan | None, has_gpu: bool
    ) -> None:
        super().__init__(data, initial=_like(like) if like else _usual(corpora))
        self.corpora = corpora
        names = language_labels(code for each in corpora.values() for code in each.languages)
        choices = {
            **dict.fromkeys(("sources", "targets"), names),
            "recipe": {each.name: f"{each.name}: {each.description}" for each in recipes()},
        }
        for name, offered in choices.items():
            self.fields[name].choices = offered  # type: ignore[attr-defined]
        if not has_gpu:
            del self.fields["gpu"]
        for name in corpora:
            self.fields[f"use:{name}"] = forms.ChoiceField(
                required=False,
                choices=[("", "–"), *Use.choices],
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
        asked = self.cleaned_data
        pairs = [pair for pair in product(asked["sources"], asked["targets"]) if len(set(pair)) > 1]
        pairs += [(target, source) for source, target in pairs if asked["both_ways"]]
        return Plan(
            choose_recipe(asked["recipe"], asked["recipe_text"]),
            [Direction(*pair) for pair in dict.fromkeys(pairs)],
            [
                Choice(name, use, asked[f"repeats:{name}"] or 1)
                for name in self.corpora
                if (use := asked[f"use:{name}"])
            ],
            asked["max_minutes"],
        )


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
    directions, recipe = plan.directions, plan.recipe
    both_ways = all(each.backwards in directions for each in directions)
    forward = [e for n, e in enumerate(directions) if e.backwards not in directions[:n]]
    is_ours = recipe.name in recipe_names() and recipe == recipe_named(recipe.name)
    return {
        "sources": [each.source for each in forward],
        "targets": [each.target for each in forward],
        "both_ways": both_ways,
        "max_minutes": plan.max_minutes,
        **({"recipe": recipe.name} if is_ours else {"recipe_text": recipe_text(recipe)}),
        **{f"use:{each.corpus}": each.use for each in plan.corpora},
        **{f"repeats:{each.corpus}": each.repeats for each in plan.corpora},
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
        self.fields["direction"].choices = {  # type: ignore[attr-defined]
            " ".join(each): direction_label(*each) for each in plan.directions
        }


def direction_label(source: str, target: str) -> str:
    names = {"source": name_of(source, get_language()), "target": name_of(target, get_language())}
    return _("%(source)s to %(target)s") % names


def language_labels(codes: Iterable[str]) -> dict[str, str]:
    return {code: f"{name_of(code, get_language())} ({code})" for code in sorted(set(codes))}
