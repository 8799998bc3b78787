"""Choose among many recipes: in groups, and with only the fields that each one reads."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from multitext.engines.llm.settings import MOST_REQUESTS
from multitext.engines.recipes import (
    DEFAULT_RECIPE,
    MAX_LENGTH,
    PRETRAINED,
    Recipe,
    recipe_named,
    recipe_names,
)
from multitext.experiments import choosing, pretrained
from multitext.experiments.plans import choose_recipe, recipe_text
from multitext.web.forms.fields import CODES, set_choices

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


class RecipeSelect(forms.Select):
    traits: dict[str, str]

    def create_option(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(*args, **kwargs)
        option["attrs"] |= {"data-traits": self.traits[option["value"]], "lang": "en"}
        return option


class RecipeForm(forms.Form):
    recipe = forms.ChoiceField(
        label=_("Recipe"), initial=DEFAULT_RECIPE, widget=RecipeSelect({"dir": "ltr"})
    )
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
        recipes, groups = choosing.offered_recipes(), defaultdict[str, dict[str, str]](dict)
        for each in recipes:
            groups[_group_of(each)][each.name] = f"{each.name}: {each.description}"
        traits = {each.name: " ".join(sorted(traits_of(each))) for each in recipes}
        self.fields["recipe"].widget.traits = traits
        self.offer(
            recipe={label: groups[key] for key, label in GROUPS.items() if key in groups},
            model={"": _("As in the recipe")} | as_choices(pretrained.allowed_models()),
            endpoint=as_choices(choosing.endpoint_names()),
        )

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


def like_recipe(recipe: Recipe) -> dict[str, Any]:
    """The fields' values that give it again."""
    options = {name: recipe.settings[name] for name in OPTIONS if name in recipe.settings}
    if recipe.name in recipe_names():
        ours = recipe_named(recipe.name)
        if (ours.settings | options, ours.seed) == (recipe.settings, recipe.seed):
            return {"recipe": recipe.name, **options}
    return {"recipe_text": recipe_text(recipe), **options}


def as_choices(names: Iterable[str]) -> dict[str, str]:
    return {each: each for each in names}
