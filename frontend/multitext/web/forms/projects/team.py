from typing import Any

from django import forms
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from multitext.organizations.actions.members import QualificationSettings
from multitext.organizations.models import MAX_LEVEL, Member, Qualification
from multitext.organizations.permissions import roles_managed_by
from multitext.organizations.queries import active_members
from multitext.web.forms.projects.rules import setting_field
from multitext.workflows.actions.lineups import Lineup
from multitext.workflows.models import Project
from multitext.workflows.prospects import Prospect, prospect_of
from multitext.workflows.staffing import NO_REVIEWS, Skill, staffing_for

MAX_LISTED = 500
"""A form may send 1,000 fields."""
OUT = "out"
PARTS: dict[str, QualificationSettings] = {
    f"{kind}-{level}": {"translates": kind == "translates", "verifier_level": level}
    for kind in ("translates", "reviews")
    for level in range(MAX_LEVEL + 1)
}


class TeamForm(forms.Form):
    """A list for each member: out of the project, or in it at some level."""

    is_open = forms.BooleanField(
        label=gettext_lazy("Open to every member of this language, now or later"), required=False
    )
    members_may_return = setting_field("members_may_return")

    def __init__(self, data: Any, by: Member, project: Project) -> None:
        """The project need not be saved yet."""
        initial = {
            "is_open": not project.has_team,
            "members_may_return": project.members_may_return,
        }
        super().__init__(data, initial=initial)
        self.project = project
        skilled = Qualification.objects.filter(language=project.target)
        self._parts = {each.member_id: _part_of(each) for each in skilled}
        seated = set(project.seats.values_list("member", flat=True)) if project.has_team else None
        found = active_members().filter(is_volunteer=False).select_related("user")
        found = found.order_by(~Exists(skilled.filter(member=OuterRef("pk"))), "user__username")
        self.people = {f"member-{each.pk}": each for each in found[:MAX_LISTED]}
        useful = [each for each, skills in PARTS.items() if _gets_work(skills, project)]
        for name, person in self.people.items():
            part = self._parts.get(person.pk, OUT)
            may_set_level = person == by or person.role in roles_managed_by(by)
            choices = useful if may_set_level else []
            offered = [OUT, *(each for each in PARTS if each in choices or each == part)]
            self.fields[name] = forms.ChoiceField(
                label=str(person),
                choices=[(each, _label(each)) for each in offered],
                required=False,
            )
            self.initial[name] = part if seated is None or person.pk in seated else OUT

    def rows(self) -> list[tuple[Member, forms.BoundField]]:
        return [(person, self[name]) for name, person in self.people.items()]

    def chosen(self) -> dict[Member, QualificationSettings | None]:
        """A member who joined after the page was shown stays as they are."""
        return {person: PARTS.get(field.value() or field.initial) for person, field in self.rows()}

    def lineup(self) -> Lineup:
        skills = {str(person): skills for person, skills in self.chosen().items()}
        return {"skills": skills, "is_open": self.cleaned_data["is_open"]}

    def prospect(self) -> Prospect:
        """Of the team as it stands in the form."""
        team = frozenset(
            (person.pk, _skill(person, skills))
            for person, skills in self.chosen().items()
            if skills and not person.is_away
        )
        may_return = bool(self["members_may_return"].value())
        return prospect_of(staffing_for(self.project.rules, team, members_may_return=may_return))

    def clean(self) -> None:
        chosen = self.chosen()
        left_out = [str(each) for each in chosen if each.pk in self._parts and not chosen[each]]
        if self.cleaned_data["is_open"] and left_out:
            message = _("To leave out %(members)s, clear this box.")
            self.add_error("is_open", message % {"members": ", ".join(left_out)})
        elif not self.cleaned_data["is_open"] and not any(chosen.values()):
            self.add_error("is_open", _("Choose at least one member, or tick this box."))


def _part_of(qualification: Qualification) -> str:
    kind = "translates" if qualification.translates else "reviews"
    return f"{kind}-{qualification.verifier_level}"


def _gets_work(skills: QualificationSettings, project: Project) -> bool:
    skill = Skill(skills["verifier_level"], skills["translates"])
    return any(skill.covers(round, level) for round, level in enumerate(project.rules.levels))


def _label(part: str) -> str:
    if not (skills := PARTS.get(part)):
        return _("Not in this project")
    if skills["translates"]:
        return _("Translates, level %(verifier_level)s") % skills
    return _("Only reviews, level %(verifier_level)s") % skills


def _skill(member: Member, skills: QualificationSettings) -> Skill:
    level = skills["verifier_level"] if member.review_limit else NO_REVIEWS
    return Skill(level, skills["translates"] and member.translation_limit > 0)
