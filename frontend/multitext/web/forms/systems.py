"""Choose among many recipes: in groups, and with only the fields that each one reads."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from multitext.engines.llm.settings import MOST_REQUESTS
from multitext.engines.recipes import (
    DEFAULT_RECIPE,
    MAX_LENGTH,
    PRETRAINED,
    Recipe,
)
from multitext.experiments import choosing, pretrained
from multitext.experiments.plans import choose_recipe
from multitext.web.forms.fields import CODE_INPUT, CODES, set_choices

LARGE = 10_000_000
"""In weights."""
GROUPS = {
    "statistical": _("Statistical"),
    "small": _("Small networks"),
    "large": _("Large networks"),
    "pretrained": _("Pretrained models"),
    "paid": _("Outside systems"),
    "rewriting": _("Transliteration and post-editing"),
}
OPTIONS = {"model": "pretrained", "endpoint": "paid", "max_requests": "paid"}
"""The settings that have a field of their own, and the trait of the recipes that have them."""


def traits_of(recipe: Recipe) -> set[str]:
    """The stylesheet hides a field that is `data-for` a trait which the chosen recipe lacks."""
    kind = recipe.kind
    traits = {
        "neural": kind.is_neural,
        "transfers": kind.transfers,
        "translates": not kind.edits,
        "edits": kind.edits,
        "pretrained": recipe.engine == PRETRAINED,
        "paid": kind.is_paid,
        "trains": recipe.is_tuned,
    }
    return {name for name, has_it in traits.items() if has_it}


def _group_of(recipe: Recipe) -> str:
    if recipe.kind.edits or recipe.settings.get("pieces") == "char":
        return "rewriting"
    if named := traits_of(recipe) & GROUPS.keys():
        return named.pop()
    if not recipe.kind.is_neural:
        return "statistical"
    return "large" if recipe.engine_settings().weights > LARGE else "small"


class Offer(NamedTuple):
    description: str
    traits: str


class RecipeForm(forms.Form):
    recipe = forms.ChoiceField(label=_("Recipe"), initial=DEFAULT_RECIPE)
    recipe_text = forms.CharField(
        label=_("Your own recipe (TOML)"),
        required=False,
        max_length=MAX_LENGTH,
        widget=forms.Textarea({**CODES, "rows": 12}),
    )
    model = forms.ChoiceField(label=_("Pretrained model"), required=False)
    endpoint = forms.ChoiceField(label=_("Endpoint"), required=False)
    max_requests = forms.IntegerField(
        label=_("Budget in requests"),
        required=False,
        min_value=1,
        max_value=MOST_REQUESTS,
        widget=forms.NumberInput({"placeholder": _("As in the recipe")}),
    )

    def __init__(self, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.recipes = choosing.offered_recipes()
        self.offer(
            recipe=as_choices(each.name for each in self.recipes),
            model={"": _("As in the recipe")} | as_choices(pretrained.allowed_models()),
            endpoint=as_choices(choosing.endpoint_names()),
        )

    def recipe_groups(self) -> dict[object, dict[str, Offer]]:
        """By heading, and then by name."""
        groups = defaultdict[str, dict[str, Offer]](dict)
        for each in self.recipes:
            traits = " ".join(sorted(traits_of(each)))
            groups[_group_of(each)][each.name] = Offer(str(_(each.description)), traits)
        return {label: groups[key] for key, label in GROUPS.items() if key in groups}

    def offer(self, **choices: Any) -> None:
        for name, offered in choices.items():
            set_choices(self, name, offered.items())

    def chosen_recipe(self) -> Recipe:
        """A hidden field is sent too, and is passed over."""
        asked = self.cleaned_data
        recipe = choose_recipe(asked["recipe"], asked["recipe_text"])
        traits = traits_of(recipe)
        options = {name: asked[name] for name, trait in OPTIONS.items() if trait in traits}
        return choosing.with_options(recipe, **options)


def system_name_field() -> forms.SlugField:
    return forms.SlugField(
        label=_("Short name (optional)"), max_length=64, required=False, widget=CODE_INPUT
    )


def as_choices(names: Iterable[str]) -> dict[str, str]:
    return {each: each for each in names}
