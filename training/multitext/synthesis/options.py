"""What the forms of the tools that use an experiment's model share."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from multitext.engines.material import Direction
from multitext.errors import RefusalError
from multitext.experiments.queries import experiment_named, with_models
from multitext.languages.wording import worded
from multitext.preparation import fields
from multitext.preparation.options import Options

NO_MODEL = _("No model translates from this dataset’s languages. Train one first.")


class WithModel(Options):
    model = forms.ChoiceField(label=_("Model"))
    language = fields.Language(label=_("Translate from"))
    into = forms.ChoiceField(
        label=_("Translate into"), required=False, help_text=_("If the model knows several.")
    )

    def prepare(self) -> None:
        """Offer the models that read one of the dataset's languages, and suggest the newest."""
        self.models = {each.slug: each.plan.directions for each in with_models()}
        usable = {
            slug: found
            for slug, directions in self.models.items()
            if (found := [e for e in directions if e.source in self.codes and e.source != e.target])
        }
        self.offer("model", (described(*each) for each in usable.items()))
        targets = sorted({each.target for found in usable.values() for each in found})
        self.offer("into", zip(targets, targets, strict=True))
        if usable:
            self.fields["language"].initial = next(iter(usable.values()))[0].source
        else:
            self.fields["model"].help_text = NO_MODEL


def described(slug: str, directions: list[Direction]) -> tuple[str, str]:
    return slug, f"{slug} · {', '.join(' → '.join(each) for each in directions)}"


def direction_of(model: str, language: str, into: str, **others: Any) -> Direction:
    known = experiment_named(model).plan.directions
    found = [e for e in known if e.source == language != e.target and into in ("", e.target)]
    if len(found) != 1:
        raise RefusalError(
            worded(
                "Choose one of the directions of {model}: {names}.",
                model=model,
                names=", ".join(each.label for each in known),
            )
        )
    return found[0]
