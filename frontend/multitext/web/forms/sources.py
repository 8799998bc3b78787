from django import forms
from django.http import QueryDict
from django.utils.translation import get_language

from multitext.datasets.models import Column
from multitext.languages.names import name_of
from multitext.organizations.fields import MAX_SOURCES
from multitext.organizations.models import Qualification

SPARE_SLOTS = 2


class SourcesForm(forms.Form):
    """The languages that a member reads for one target: a menu for each place, best first."""

    def __init__(
        self,
        qualification: Qualification,
        languages: dict[str, bool],
        data: QueryDict | None = None,
    ) -> None:
        super().__init__(data)
        self.qualification = qualification
        # A coordinator may have given a source that no dataset has yet, and saving must keep it.
        offered = {*languages, *qualification.sources} - {qualification.language}
        named = [(code, _label(code, languages.get(code, True))) for code in sorted(offered)]
        self.choices = sorted(named, key=lambda choice: choice[1].casefold())
        self.fields["sources"] = forms.MultipleChoiceField(
            choices=[("", ""), *self.choices], required=False
        )

    def slots(self) -> list[str]:
        """What each menu holds: the present sources, then room for more."""
        return [*self.qualification.sources, *[""] * SPARE_SLOTS][
            : min(len(self.choices), MAX_SOURCES)
        ]

    def clean_sources(self) -> list[str]:
        sources = [code for code in self.cleaned_data["sources"] if code]
        cleaned: list[str] = Qualification._meta.get_field("sources").clean(sources, None)
        return cleaned


def _label(code: str, is_by_people: bool) -> str:
    name = name_of(code, get_language())
    return name if is_by_people else f"{name} · {Column.Origin.MACHINE.label}"
