from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from multitext.organizations.actions.members import add_member, change_member
from multitext.organizations.admin.base import EditableAdmin
from multitext.organizations.admin.filters import BY_ORGANIZATION
from multitext.organizations.admin.forms import OrganizationField
from multitext.organizations.admin.passwords import PasswordLink, SetPassword
from multitext.organizations.admin.qualifications import QualificationInline, save_qualifications
from multitext.organizations.admin.tokens import CreateToken
from multitext.organizations.admin.tools import scope_of
from multitext.organizations.admin.users import AccountForm
from multitext.organizations.models import Member
from multitext.organizations.permissions import OPERATOR


class NewMemberForm(AccountForm, forms.ModelForm[Member]):
    organization = OrganizationField()


@admin.register(Member)
class MemberAdmin(EditableAdmin[Member]):
    tools = [PasswordLink, SetPassword, CreateToken]
    actions = ["deactivate", "reactivate", "mark_away", "mark_back"]
    joins = ["organization", "user"]
    list_display = ["__str__", "name", "organization", "role", "languages", "is_active", "is_away"]
    list_filter = [BY_ORGANIZATION, "role", "is_active", "is_away"]
    search_fields = ["user__username", "user__name", "user__email"]
    inlines = [QualificationInline]
    exclude = ["organization"]  # the form's field of that name goes to the action instead
    readonly_fields = ["organization", "user", "created_at"]
    fields = [
        "organization",
        "user",
        "role",
        "is_active",
        "is_away",
        "is_volunteer",
        "translation_limit",
        "review_limit",
        "created_at",
    ]
    add_fieldsets: Any = [
        (None, {"fields": ["organization", "username", "role"]}),
        ("If the username is new", {"fields": ["name", "email"]}),
    ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return True

    def get_queryset(self, request: HttpRequest) -> QuerySet[Member]:
        return super().get_queryset(request).prefetch_related("qualifications")

    def get_fieldsets(self, request: HttpRequest, obj: Member | None = None) -> Any:
        return super().get_fieldsets(request, obj) if obj else self.add_fieldsets

    def get_readonly_fields(self, request: HttpRequest, obj: Member | None = None) -> Any:
        return self.readonly_fields if obj else []

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not kwargs.get("change"):
            kwargs["form"] = NewMemberForm
        return super().get_form(request, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Member, form: Any, change: bool) -> None:
        if change:
            super().save_model(request, obj, form, change)
            return
        values = dict(form.cleaned_data)
        with scope_of(values.pop("organization")):
            obj.pk = add_member(OPERATOR, **values).pk  # Django goes on with `obj`
            obj.refresh_from_db()

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        with scope_of(form.instance):
            save_qualifications(form.instance, formset)

    def change(self, row: Member, **changes: Any) -> None:
        change_member(OPERATOR, row, **changes)

    def name(self, member: Member) -> str:
        return member.user.name

    @admin.display(description="languages and levels")
    def languages(self, member: Member) -> str:
        skills = member.qualifications.all()
        return ", ".join(f"{each.language} {each.verifier_level}" for each in skills)

    @admin.action(description="Deactivate")
    def deactivate(self, request: HttpRequest, members: QuerySet[Member]) -> None:
        self.apply(request, members, partial(self.change, is_active=False), "Deactivated")

    @admin.action(description="Reactivate")
    def reactivate(self, request: HttpRequest, members: QuerySet[Member]) -> None:
        self.apply(request, members, partial(self.change, is_active=True), "Reactivated")

    @admin.action(description="Mark as away")
    def mark_away(self, request: HttpRequest, members: QuerySet[Member]) -> None:
        self.apply(request, members, partial(self.change, is_away=True), "Marked as away")

    @admin.action(description="Mark as back")
    def mark_back(self, request: HttpRequest, members: QuerySet[Member]) -> None:
        self.apply(request, members, partial(self.change, is_away=False), "Marked as back")
