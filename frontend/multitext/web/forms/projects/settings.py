from datetime import datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from multitext.datasets.models import MAX_SEGMENTS
from multitext.organizations.models import Member
from multitext.organizations.queries import members
from multitext.web.forms.fields import name_field
from multitext.web.forms.projects import fields
from multitext.web.forms.projects.rules import changeable_settings_of, setting_field
from multitext.workflows.models import Project
from multitext.workflows.queries import Roster

MAX_DEADLINE_DAYS = 366


def position_field(label: Any, *, required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=required, min_value=1, max_value=MAX_SEGMENTS)


class ChangeForm(forms.Form):
    """Its fields are named after the project's."""

    def __init__(self, data: Any, project: Project) -> None:
        super().__init__(data, initial=vars(project).copy())


class StateForm(ChangeForm):
    state = forms.ChoiceField(choices=Project.State.choices)


class GuidelinesForm(ChangeForm):
    guidelines = fields.GuidelinesField()


class SettingsForm(ChangeForm):
    name = name_field()
    priority = forms.IntegerField(
        label=_("Priority"), help_text=_("Work in a project with a higher number goes out first.")
    )
    first_position = position_field(_("First segment"))
    last_position = position_field(_("Last segment (optional)"), required=False)
    lease_seconds = fields.DurationField(
        label=_("Hours that a member may hold a segment"), unit=3600, shortest=1
    )
    grace_seconds = fields.DurationField(
        label=_("Minutes to amend a text before its review"), unit=60, shortest=0
    )

    def __init__(self, data: Any, project: Project) -> None:
        super().__init__(data, project)
        for name in changeable_settings_of(project.workflow):
            self.fields[name] = setting_field(name)


class ReservationForm(forms.Form):
    first_position = position_field(_("First segment"))
    last_position = position_field(_("Last segment"))
    deadline = forms.DateField(
        label=_("Until the end of"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )

    def __init__(self, data: Any, by: Member, project: Project) -> None:
        super().__init__(data, auto_id="batch_%s")
        self.zone = ZoneInfo(by.organization.time_zone)
        team = members().filter(pk__in=Roster().staffing(project).skills)
        self.fields["member"] = forms.ModelChoiceField(team, label=_("Member"))
        self.order_fields(["member"])

    def clean_deadline(self) -> datetime:
        day = self.cleaned_data["deadline"]
        if not 0 <= (day - timezone.localdate(timezone=self.zone)).days <= MAX_DEADLINE_DAYS:
            raise forms.ValidationError(_("Choose a day within the next year."))
        return datetime.combine(day, time.max, self.zone)
