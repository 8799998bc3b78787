from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from multitext.drafts.actions.settings import SETTINGS
from multitext.drafts.models import Drafting
from multitext.drafts.queries import sources_for
from multitext.experiments.models import Experiment
from multitext.experiments.queries import with_models
from multitext.web.forms.directions import language_labels
from multitext.web.forms.fields import set_choices


class DraftingForm(forms.Form):
    model = forms.ChoiceField(label=_("Model"), required=False)
    language = forms.ChoiceField(label=_("Source"), required=False)
    is_on = forms.BooleanField(label=_("Offer its drafts to translators"), required=False)
    ahead = forms.IntegerField(label=_("Drafts to make ahead"))
    retrain_days = forms.IntegerField(
        label=_("Days between retrainings"), help_text=_("0 means never.")
    )
    retrain_segments = forms.IntegerField(label=_("New segments needed for a retraining"))

    def __init__(self, data: QueryDict | None, drafting: Drafting) -> None:
        initial = {name: getattr(drafting, name) for name in SETTINGS}
        super().__init__(data, initial=initial | {"model": drafting.model and drafting.model.slug})
        offered = sources_for(drafting.project, with_models())
        self.models = {each.slug: each for each in offered}
        self.has_a_model = bool(offered or drafting.model)
        set_choices(self, "model", [("", "–"), *((slug, slug) for slug in self.models)])
        sources = language_labels(code for codes in offered.values() for code in codes)
        set_choices(self, "language", sources.items())
        if len(sources) < 2:
            del self.fields["language"]

    def clean_model(self) -> Experiment | None:
        return self.models.get(self.cleaned_data["model"])
