from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from multitext.engines.material import Direction
from multitext.experiments.actions import MAX_SENTENCE
from multitext.experiments.plans import Plan
from multitext.jobs.models import Job
from multitext.web.forms.directions import direction_label
from multitext.web.forms.fields import TEXT_INPUT, set_choices


class SentenceForm(forms.Form):
    direction = forms.TypedChoiceField(
        label=_("Direction"), coerce=lambda value: Direction(*value.split())
    )
    text = forms.CharField(label=_("Sentence"), max_length=MAX_SENTENCE, widget=TEXT_INPUT)

    def __init__(self, data: Any, plan: Plan, trial: Job | None) -> None:
        super().__init__(data)
        if tried := trial and trial.arguments:
            self.initial = {"text": tried["text"], "direction": "{source} {target}".format(**tried)}
        directions = ((" ".join(each), direction_label(*each)) for each in plan.directions)
        set_choices(self, "direction", directions)
        if len(plan.directions) == 1:
            self.fields["direction"].widget = forms.HiddenInput()
            self.fields["direction"].initial = " ".join(plan.directions[0])
