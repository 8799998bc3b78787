from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from multitext.conventions.queries import conventions_of
from multitext.errors import RefusalError
from multitext.preparation import fields
from multitext.preparation.bench import Bench
from multitext.preparation.options import Making
from multitext.preparation.tool import Tool

STEPS = {
    "nfc": _("Compose letters and their marks (NFC)"),
    "spaces": _("Tidy spaces"),
    "punctuation": _("Fix punctuation by the writing rules"),
    "foreign_letters": _("Take out letters of other scripts"),
    "empty": _("Drop segments that lack a text"),
    "duplicate": _("Drop duplicates"),
    "copy": _("Drop copies of the source"),
    "script": _("Drop texts in another script"),
    "length": _("Drop texts that are too short or too long"),
    "ratio": _("Drop texts of very different lengths"),
    "language": _("Drop texts in the wrong language"),
}
SETTINGS = {
    "length": {"min": "min_words", "max": "max_words"},
    "ratio": {"min": "min_ratio", "max": "max_ratio"},
    "duplicate": {"loose": "loose"},
}
"""The field that sets each of a step's options. A recipe can set the others."""


class Form(Making):
    suffix = "-clean"
    advanced = ["min_words", "max_words", "min_ratio", "max_ratio", "loose", "recipe"]

    languages = fields.Languages(label=_("Languages"))
    steps = fields.Several(
        label=_("Steps"),
        choices=STEPS.items(),
        initial=[name for name in STEPS if name != "foreign_letters"],
        required=False,
    )
    min_words = forms.IntegerField(label=_("Fewest words"), initial=1, min_value=0, max_value=10**6)
    max_words = forms.IntegerField(label=_("Most words"), initial=250, min_value=1, max_value=10**6)
    min_ratio = fields.ratio(_("Lowest ratio"), 0.33)
    max_ratio = fields.ratio(_("Highest ratio"), 3)
    loose = fields.switch(_("Overlook case, tone marks and punctuation"), _("To find duplicates."))
    recipe = fields.Document(
        label=_("Recipe"), help_text=_("From an earlier cleaning. It replaces the steps above.")
    )

    def check(self, **options: Any) -> None:
        if not (options["steps"] or options["recipe"]):
            raise RefusalError(_("Choose a step, or give a recipe."))
        fields.check_order(options["min_words"], options["max_words"])
        fields.check_order(options["min_ratio"], options["max_ratio"])

    def clean(self) -> dict[str, Any]:
        """The record must not name steps that a recipe has replaced."""
        options = super().clean()
        if options.get("recipe") and not self.errors:
            return {name: options[name] for name in ("languages", "recipe", "slug")}
        return options


def run(bench: Bench, slug: str, languages: list[str], recipe: str, **options: Any) -> None:
    from multitext.corpus.cleaning.clean import clean
    from multitext.corpus.cleaning.recipes import Recipe
    from multitext.corpus.cleaning.steps import Knowledge

    ticked = (
        {"name": step} | {key: options[field] for key, field in SETTINGS.get(step, {}).items()}
        for step in STEPS
        if step in options["steps"]
    )
    chosen = Recipe.from_toml(recipe) if recipe else Recipe.from_data(ticked)
    bench.run.recipe = chosen.as_toml()
    table = bench.take(languages=languages)
    rules = {language: conventions_of(language) for language in languages}
    bench.rely_on("writing rules", languages, [asdict(each) for each in rules.values()])
    bench.make(slug, clean(table, chosen, bench.watcher, Knowledge(rules.__getitem__)))


TOOL = Tool(
    "clean",
    _("Clean"),
    _("Tidy the texts by your writing rules, and drop the segments that are faulty."),
    Form,
    run,
)
