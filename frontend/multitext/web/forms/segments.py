"""Find segments, and change one."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from multitext.datasets.models import MAX_SEGMENTS, Column
from multitext.languages.names import name_of
from multitext.oversight.phrases import MAX_PHRASE
from multitext.oversight.queries.choices import reopenings, takers
from multitext.oversight.queries.segments import Drafted, Standing, State
from multitext.text.typed import MAX_LENGTH
from multitext.web.forms.fields import ALL, MemberField, set_choices, typed_in
from multitext.workflows.history import decode
from multitext.workflows.models import Project
from multitext.workflows.sync.serializers import MAX_ID


def round_choices(project: Project, rounds: Iterable[int]) -> list[tuple[int, str]]:
    return [(number, project.rules.round_name(number)) for number in rounds]


class FilterForm(forms.Form):
    q = forms.CharField(
        label=_("Text or id"),
        required=False,
        max_length=MAX_PHRASE,
        widget=forms.SearchInput({"dir": "auto"}),
    )
    language = forms.ChoiceField(label=_("Source"), required=False)
    state = forms.ChoiceField(label=_("State"), choices=[ALL, *State.choices], required=False)
    round = forms.TypedChoiceField(label=_("Round"), coerce=int, empty_value=None, required=False)
    member = MemberField(required=False, empty_label=ALL[1])
    draft = forms.ChoiceField(label=_("Drafts"), choices=[ALL, *Drafted.choices], required=False)
    flagged = forms.BooleanField(label=_("Flagged"), required=False)
    suggested = forms.BooleanField(label=_("With a kept suggestion"), required=False)
    event = forms.IntegerField(
        required=False, min_value=0, max_value=MAX_ID, widget=forms.HiddenInput
    )
    after = forms.IntegerField(required=False, min_value=0, max_value=MAX_SEGMENTS)

    def __init__(self, data: QueryDict, project: Project, sources: Sequence[Column]) -> None:
        super().__init__(data)
        languages = [(each.language, name_of(each.language, get_language())) for each in sources]
        set_choices(self, "language", languages)
        set_choices(self, "round", [ALL, *round_choices(project, range(project.rules.reviews + 1))])
        if not project.has_had_drafts:
            del self.fields["draft"]

    def visible_fields(self) -> list[forms.BoundField]:
        """A new search starts from the first segment again."""
        return [field for field in super().visible_fields() if field.name != "after"]


class SeenForm(forms.Form):
    seen = forms.IntegerField(widget=forms.HiddenInput)


class ChangeForm(SeenForm):
    """By itself, it closes a segment."""

    def __init__(self, data: QueryDict | None, project: Project, standing: Standing) -> None:
        initial = {"seen": standing.revision_id, "text": standing.text}
        super().__init__(data, initial=initial, auto_id=f"{type(self).__name__}-%s")
        self.history = decode(standing.latest.history if standing.latest else "")
        self.prepare(project, standing)

    def prepare(self, project: Project, standing: Standing) -> None:
        """Fit the fields to the segment."""


class EditForm(ChangeForm):
    text = forms.CharField(label=_("Translation"), max_length=MAX_LENGTH)

    def prepare(self, project: Project, standing: Standing) -> None:
        self.fields["text"].widget = forms.Textarea({**typed_in(project.target), "rows": 4})


class ReopenForm(ChangeForm):
    round = forms.TypedChoiceField(
        label=_("Round"),
        coerce=int,
        help_text=_("The text stays. Its earlier authors may take it again."),
    )

    def prepare(self, project: Project, standing: Standing) -> None:
        set_choices(self, "round", round_choices(project, reopenings(project, self.history)))


class ReassignForm(ChangeForm):
    member = MemberField(help_text=_("Only those who may take this round are listed."))

    def prepare(self, project: Project, standing: Standing) -> None:
        field: Any = self.fields["member"]
        field.queryset = takers(project, standing.segment, self.history)
