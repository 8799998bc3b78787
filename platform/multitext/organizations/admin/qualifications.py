from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from multitext.organizations.actions.members import disqualify, qualify
from multitext.organizations.admin.base import EditableAdmin
from multitext.organizations.admin.display import link_to
from multitext.organizations.admin.filters import BY_ORGANIZATION, LevelFilter
from multitext.organizations.admin.forms import LanguageField, LanguageListField
from multitext.organizations.admin.tools import DeletePage
from multitext.organizations.models import Member, Qualification
from multitext.organizations.permissions import OPERATOR

SKILLS = ["translates", "verifier_level", "sources"]


class SkillsForm(forms.ModelForm[Qualification]):
    class Meta:
        model = Qualification
        fields = SKILLS

    sources = LanguageListField(
        required=False, help_text="The languages that the member reads, best first, with commas."
    )


class QualificationForm(SkillsForm):
    language = LanguageField(label="Target language")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["language"].disabled = self.instance.pk is not None


class QualificationInline(admin.TabularInline[Qualification, Member]):
    model = Qualification
    form = QualificationForm
    fields = ["language", *SKILLS]
    ordering = ["pk"]

    def get_extra(self, request: HttpRequest, obj: Member | None = None, **kwargs: Any) -> int:
        return 0 if obj else 1


def save_qualifications(member: Member, formset: Any) -> None:
    changed = formset.save(commit=False)
    for dropped in formset.deleted_objects:
        disqualify(OPERATOR, dropped)
    for each in changed:
        qualify(OPERATOR, member, each.language, **{name: getattr(each, name) for name in SKILLS})


class Disqualify(DeletePage[Qualification]):
    explanation = "The member gets no more work in this language, and loses the leases in it."

    def remove(self, row: Qualification) -> None:
        disqualify(OPERATOR, row)


@admin.register(Qualification)
class QualificationAdmin(EditableAdmin[Qualification]):
    """Qualifications are added on their member's page."""

    delete_page = Disqualify
    form = SkillsForm
    joins = ["organization", "member__user"]
    list_display = ["language", link_to("member"), "organization", "translates", "verifier_level"]
    list_filter = [BY_ORGANIZATION, "translates", LevelFilter]
    search_fields = ["language", "member__user__username"]
    readonly_fields = ["organization", "member", "language"]
    fields = [*readonly_fields, *SKILLS]

    def change(self, row: Qualification, **changes: Any) -> None:
        qualify(OPERATOR, row.member, row.language, **changes)
