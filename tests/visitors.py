"""Clients that a module's tests share, and the tenant that the API's sweeps call."""

from django.test import Client
from django.urls import reverse

from multitext.accounts.models import User
from multitext.datasets.actions import import_dataset
from multitext.organizations.actions.members import add_member, change_member
from multitext.organizations.actions.tokens import create_token
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.scopes import scope
from tests.campaign import Campaign, sentences, table
from tests.tenant import Tenant, undone


class Visitor(Client):
    """Each request is rolled back and its cookies are forgotten, so that all meet the same site."""

    def request(self, **request):
        with undone():
            response = super().request(**request)
        self.cookies.clear()
        return response


def signed_in(user):
    if not user.has_usable_password():
        user.set_password("their own password")
        user.save()
    browser = Client()
    browser.force_login(user)
    return Visitor(headers={"Cookie": f"sessionid={browser.session.session_key}"})


def with_token(member):
    with scope(member.organization_id):
        _, secret = create_token(OPERATOR, member)
    return Visitor(headers={"Authorization": f"Token {secret}"})


def asks_to_sign_in(response):
    pages = (reverse("account_login"), reverse("admin:login"))
    return response.status_code in (401, 403) or response.get("Location", "").startswith(pages)


def operator():
    """They belong to no organization."""
    return User.objects.create_superuser("operator")


def deactivated_owner(tenant):
    """A client for each way in, both made while they were active."""
    with scope(tenant.organization.pk):
        member = add_member(OPERATOR, "former", role="owner")
        clients = signed_in(member.user), with_token(member)
        change_member(OPERATOR, member, is_active=False)
    return clients


def tenant_with_unused_rows():
    tenant = Tenant("nko")
    with scope(tenant.organization.pk):
        import_dataset(OPERATOR, "unused", table(eng_Latn=sentences(1)))
        Campaign(slug="unstarted")
    return tenant


def arguments_for(method, tenant):
    """Only what is unused can be deleted."""
    unused = {"dataset": "unused", "project": "unstarted"} if method == "DELETE" else {}
    return tenant.arguments | unused
