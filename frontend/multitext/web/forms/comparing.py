from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from multitext.engines.material import Direction
from multitext.experiments.corpora import Corpus
from multitext.experiments.models import Experiment
from multitext.experiments.uploads import OF_EXPERIMENT
from multitext.web.forms.directions import language_labels
from multitext.web.forms.fields import CODE_INPUT, CODES, set_choices
from multitext.web.forms.systems import as_choices, system_name_field
from multitext.web.forms.uploads import ENCODINGS


class ComparisonForm(forms.Form):
    corrected = forms.ChoiceField(
        label=_("Corrected references"),
        required=False,
        widget=forms.Select(CODES),
        help_text=_("A corrected version of the test data. Systems are scored on both."),
    )
    beams = forms.RegexField(
        r"^[\d\s,]*$",
        label=_("Beam sizes"),
        required=False,
        max_length=40,
        widget=CODE_INPUT,
        help_text=_("Such as 1, 2, 8. Each model translates again with each."),
    )

    def __init__(self, data: Any, corpora: Iterable[str]) -> None:
        super().__init__(data)
        set_choices(self, "corrected", [("", "–"), *as_choices(corpora).items()])

    def clean_beams(self) -> list[int]:
        return [int(each) for each in self.cleaned_data["beams"].replace(",", " ").split()]


class TestDataForm(forms.Form):
    test = forms.ChoiceField(label=_("Test"), widget=forms.Select(CODES))
    source = forms.ChoiceField(label=_("From"))
    target = forms.ChoiceField(label=_("Into"))

    def __init__(
        self,
        data: Any,
        files: Any,
        corpora: Mapping[str, Corpus],
        experiments: Iterable[Experiment],
    ) -> None:
        """What the newest model was tested on comes first, since only that compares with it."""
        tests = {f"{OF_EXPERIMENT}{each.slug}": each.plan.languages for each in experiments}
        by_use = sorted(corpora.values(), key=lambda each: not each.is_evaluation)
        tests |= {each.name: list(each.languages) for each in by_use if len(each.languages) > 1}
        usual = next(iter(tests.values()), [])
        super().__init__(data, files, initial=dict(zip(("source", "target"), usual, strict=False)))
        names = language_labels(code for each in tests.values() for code in each)
        set_choices(self, "test", as_choices(tests).items())
        for side in ("source", "target"):
            set_choices(self, side, names.items())

    def test_data(self) -> tuple[str, Direction]:
        asked = self.cleaned_data
        return asked["test"], Direction(asked["source"], asked["target"])


class OutputForm(TestDataForm):
    file = forms.FileField(
        label=_("File"), help_text=_("One translation on each line, in the order of the sources.")
    )
    encoding = forms.ChoiceField(label=_("Encoding"), choices=[(e, e) for e in ENCODINGS])
    slug = system_name_field()
