from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from multitext.organizations.actions.tokens import create_token, revoke_token
from multitext.organizations.admin.base import BaseAdmin
from multitext.organizations.admin.display import link_to
from multitext.organizations.admin.filters import BY_ORGANIZATION
from multitext.organizations.admin.forms import text_input
from multitext.organizations.admin.tools import Tool
from multitext.organizations.models import Member, Token
from multitext.organizations.permissions import OPERATOR


class TokenForm(forms.Form):
    name = forms.CharField(required=False, widget=text_input(), help_text="What it is for.")


class CreateToken(Tool[Member]):
    slug = "token"
    title = "Create an API token"
    explanation = "The token acts as this member. It is shown only once."
    form_class = TokenForm

    def run(self, values: dict[str, Any]) -> HttpResponse:
        token, secret = create_token(OPERATOR, self.row, **values)
        return self.reveal(secret, f"Created the token {token}")


@admin.register(Token)
class TokenAdmin(BaseAdmin[Token]):
    """Tokens are created on their member's page."""

    actions = ["revoke"]
    joins = ["organization", "member__user"]
    list_display = ["prefix", "name", link_to("member"), "organization", "created_at", "revoked_at"]
    list_filter = [BY_ORGANIZATION, ("revoked_at", admin.EmptyFieldListFilter)]
    search_fields = ["^prefix", "name", "member__user__username"]
    fields = ["prefix", "name", "member", "organization", "created_at", "revoked_at"]

    @admin.action(description="Revoke")
    def revoke(self, request: HttpRequest, tokens: QuerySet[Token]) -> None:
        self.apply(request, tokens, partial(revoke_token, OPERATOR), "Revoked")
