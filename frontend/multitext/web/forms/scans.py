"""Start a scan of a project, and decide on what it proposes."""

import re
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from multitext.oversight.phrases import MAX_PHRASE
from multitext.oversight.queries.audit import undoable_events
from multitext.web.forms.conventions import CHECK_NAMES
from multitext.web.forms.fields import MemberField, set_choices, typed_in
from multitext.workflows.models import Project
from multitext.workflows.sync.serializers import MAX_ID

EVENTS_OFFERED = 100


class ScanForm(forms.Form):
    """Its cleaned data are a scan's options."""

    def __init__(self, data: QueryDict | None, project: Project, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.prepare(project)

    def prepare(self, project: Project) -> None:
        """Fit the fields to the project."""


class ReplaceForm(ScanForm):
    find = forms.CharField(
        label=_("Find"),
        strip=False,
        max_length=MAX_PHRASE,
        help_text=_("Spaces count. A code such as U+00A0 stands for its character."),
    )
    replacement = forms.CharField(
        label=_("Replacement"), strip=False, required=False, max_length=MAX_PHRASE
    )
    whole_word = forms.BooleanField(label=_("Whole words only"), required=False)
    match_case = forms.BooleanField(label=_("Match capitals and small letters"), required=False)

    def prepare(self, project: Project) -> None:
        for name in ("find", "replacement"):
            self.fields[name].widget.attrs.update(typed_in(project.target))


class FixForm(ScanForm):
    checks = forms.MultipleChoiceField(choices=CHECK_NAMES.items(), required=False)


class UndoForm(ScanForm):
    member = MemberField(required=False)
    since = forms.DateField(
        label=_("Only from this day on"), required=False, widget=forms.DateInput({"type": "date"})
    )
    event = forms.TypedChoiceField(
        label=_("Or an upload or a change"), coerce=int, empty_value=None, required=False
    )
    even_if_changed = forms.BooleanField(
        label=_("Also where others have changed the text since"),
        required=False,
        help_text=_("Their changes are then undone too."),
    )

    def prepare(self, project: Project) -> None:
        """Offer the latest entries of the audit log, and any older one that was asked for."""
        events, asked = undoable_events(project), str(self["event"].value())
        offered = list(events[:EVENTS_OFFERED])
        if re.fullmatch("[0-9]{1,18}", asked):
            offered += events.filter(pk=asked)
        labels = {each.pk: f"{each.pk}. {each}" for each in offered}
        set_choices(self, "event", [("", "---------"), *labels.items()])

    def clean_member(self) -> str | None:
        member = self.cleaned_data["member"]
        return member and str(member)


class IdsField(forms.TypedMultipleChoiceField):
    """Any ids. An action passes over those that are not its scan's."""

    def __init__(self) -> None:
        super().__init__(
            coerce=forms.IntegerField(min_value=0, max_value=MAX_ID).clean, required=False
        )

    def valid_value(self, value: str) -> bool:
        return True


class ChoiceForm(forms.Form):
    """One page of a preview: the proposals that it showed, and those that were left ticked."""

    shown = IdsField()
    ticked = IdsField()
    page = forms.IntegerField(required=False, help_text="Go on to this page, and apply nothing.")
