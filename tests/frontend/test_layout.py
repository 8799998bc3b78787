import re
from datetime import UTC, datetime

import pytest
from django.test import Client
from django.views.defaults import server_error
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from multitext.accounts.actions import create_user
from multitext.datasets.models import Dataset
from multitext.organizations.actions.members import add_member
from multitext.organizations.models import Organization
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.scopes import scope

INLINE_CODE = re.compile(r"<style| style=| on\w+=|<script(?![^>]*(src=|application/json))")


@pytest.mark.parametrize(
    "path",
    ["/", "/orgs/nko/reports/", "/orgs/nko/workspace/", "/accounts/password/change/", "/missing/"],
)
def test_a_page_has_a_strict_policy_and_obeys_it(client, cast, path):
    client.force_login(cast.owner.user)
    page = client.get(path, follow=True)
    assert "default-src 'self'" in page["Content-Security-Policy"]
    assert "unsafe" not in page["Content-Security-Policy"]
    assert not INLINE_CODE.search(page.text)


def test_a_translator_with_one_organization_goes_straight_to_work(client, cast):
    client.force_login(cast.translator.user)
    assertRedirects(client.get("/"), "/orgs/nko/workspace/")


def test_home_lists_the_users_organizations_and_no_others(client, cast):
    with scope(cast.outsider.organization_id):
        elsewhere = add_member(OPERATOR, "translator")
    client.force_login(elsewhere.user)
    assertContains(client.get("/"), "/workspace/", count=2)

    client.force_login(cast.owner.user)
    page = client.get("/")
    assertContains(page, "/orgs/nko/reports/")
    assertNotContains(page, "/orgs/other/")
    assertNotContains(page, "/admin/")


def test_a_page_gives_times_in_its_organizations_zone(client, cast, campaign):
    Organization.objects.update(time_zone="Asia/Tokyo")
    Dataset.objects.update(created_at=datetime(2026, 3, 31, 20, tzinfo=UTC))
    client.force_login(cast.owner.user)
    assertContains(client.get(f"/orgs/nko/datasets/{campaign.dataset.slug}/"), "2026-04-01")


def test_a_user_without_an_organization_is_told_whom_to_ask(client, db):
    client.force_login(create_user("awa"))
    assertContains(client.get("/"), "Ask your coordinator")


def test_an_expired_form_says_what_to_do(db):
    page = Client(enforce_csrf_checks=True).post("/accounts/login/")
    assertContains(page, "reload the page and try again", status_code=403)


def test_the_page_for_a_failure_needs_no_database(rf):
    assertContains(server_error(rf.get("/")), "still on your device", status_code=500)
