"""What holds for every model in the admin."""

import html
import re

import pytest
from django.apps import apps
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext

from multitext.accounts.models import User
from multitext.conventions.models import Orthography
from multitext.datasets.models import Column, Dataset, Segment, Text
from multitext.glossary.models import Term
from multitext.organizations.admin.base import EditableAdmin
from multitext.organizations.admin.changelist import LOOKAHEAD
from multitext.organizations.models import Event, Member, Organization, Qualification, Token
from multitext.organizations.scopes import all_organizations, scope
from multitext.organizations.tenancy import TenantModel
from multitext.workflows.models import (
    Assignment,
    PastHolder,
    Project,
    Receipt,
    Revision,
    Suggestion,
)
from tests.admin import Operator, url
from tests.campaign import Campaign
from tests.tenant import Tenant

MODELS = [model for model in apps.get_models() if model.__module__.startswith("multitext.")]
READ_ONLY = [Column, Segment, Text, Assignment, PastHolder, Revision, Suggestion, Receipt, Token]
EDITS = {
    User: {"email": "new@example.org"},
    Organization: {"name": "New"},
    Member: {"review_limit": 7},
    Qualification: {"sources": "fra_Latn"},
    Dataset: {"name": "New"},
    Project: {"priority": 7},
    Orthography: {"edits": "{}"},
    Term: {"source": "eau", "target": "ߖߌ"},
}
MARKUP = "<script>ߒߞߏ</script>"
TYPED = {"content", "name", "note", "text"}

pytestmark = pytest.mark.usefixtures("db")


def fill(slug):
    """Make an organization that has a row of every model, with markup wherever text can be."""
    tenant = Tenant(slug)
    with scope(tenant.organization.pk):
        for model in MODELS:
            texts = [f.name for f in model._meta.fields if f.name in TYPED and not f.is_relation]
            if texts and issubclass(model, TenantModel):
                oldest = model.objects.order_by("pk").values("pk")[:1]
                model._base_manager.filter(pk__in=oldest).update(**dict.fromkeys(texts, MARKUP))


def first(model):
    with all_organizations():
        return model.objects.order_by("pk")[0]


def links(html_text):
    return {html.unescape(link) for link in re.findall(r'href="((?:\?|/admin/)[^"]*)"', html_text)}


@pytest.fixture(scope="module")
def filled(module_db):
    module_db(lambda: [fill("first"), fill("second")])


@pytest.fixture
def operator(filled, db):
    return Operator()


def test_the_admin_has_every_model_of_the_project_and_no_other():
    assert admin.site.urls
    assert admin.site.check(None) == []
    assert {model for model in apps.get_models() if admin.site.is_registered(model)} == set(MODELS)


@pytest.mark.parametrize("model", MODELS)
def test_every_list_loads_with_each_filter_and_a_search(operator, model):
    page = operator.get(url(model))
    filters = {link for link in links(page.text) if link.startswith("?")}
    assert page.context["cl"].result_list
    assert page.context["cl"].has_filters
    for query in filters:
        assert operator.get(url(model) + query).status_code == 200, query
    assert operator.listed(model, q="no such thing") == []


def test_every_link_on_a_rows_page_leads_somewhere(operator):
    found = set()
    for model in MODELS:
        page = operator.get(url(first(model)))
        assert page.status_code == 200, model
        assert MARKUP not in page.text, model
        found |= links(page.text)
    for link in sorted(found):
        answer = operator.get(link, follow=link.endswith("/password_change/"))
        assert answer.status_code == 200, link


def test_a_lists_queries_do_not_grow_with_its_rows_and_never_count(operator):
    def queries(model):
        with CaptureQueriesContext(connection) as captured:
            operator.get(url(model))
        return [query["sql"] for query in captured]

    before = {model: queries(model) for model in MODELS}
    fill("third")
    for model, few in before.items():
        assert len(queries(model)) == len(few) <= 7, model
        assert not [sql for sql in few if "COUNT(" in sql or "DISTINCT" in sql], model


@pytest.mark.parametrize("model", [m for m in MODELS if issubclass(m, TenantModel)])
def test_the_organization_filter_shows_that_organization_alone(operator, model):
    nko = first(Organization)
    rows = operator.listed(model, organization__id__exact=nko.pk)
    assert {row.organization_id for row in rows} == {nko.pk}


@pytest.mark.parametrize("model", READ_ONLY)
def test_records_cannot_be_added_changed_or_deleted(operator, model):
    row = first(model)
    for address in (url(model, "add"), url(row), url(row, "delete")):
        assert operator.post(address, {"post": "yes", "text": "rewritten"}).status_code == 403


@pytest.mark.parametrize("model", EDITS)
def test_every_edit_is_in_the_audit_log(operator, model):
    with scope(first(Organization).pk):
        row, events = first(model) if model is not User else first(Member).user, Event.objects.all()
        before = events.count()
        operator.submit(url(row), EDITS[model])
        assert events.count() > before


def test_no_editable_model_of_an_organization_is_left_out_of_that():
    assert admin.site.urls
    editable = [m for m in MODELS if isinstance(admin.site.get_model_admin(m), EditableAdmin)]
    assert {model for model in editable if issubclass(model, TenantModel)} <= set(EDITS)


@pytest.mark.parametrize("model", MODELS)
def test_nothing_can_be_deleted_in_bulk(operator, model):
    row = first(model)
    chosen = {"action": "delete_selected", "_selected_action": row.pk, "post": "yes"}
    operator.post(url(model), chosen)
    assert first(model) == row


@pytest.mark.parametrize("model", [User, Organization, Member])
def test_people_and_organizations_are_never_deleted(operator, model):
    assert operator.post(url(first(model), "delete"), {"post": "yes"}).status_code == 403


@pytest.mark.parametrize(
    "query",
    [
        "p=0",
        "p=7",
        f"p={10**30}",
        "q=%00",
        "o=99",
        "round=x",
        "state=%00",
        "project__id__exact=x",
        f"project__id__exact={10**30}",
        "organization__id__exact=%00",
        "text=%00",
        "nonsense=1",
    ],
)
def test_a_mistyped_address_still_leads_to_the_list(operator, query):
    assert operator.get(f"{url(Assignment)}?{query}", follow=True).status_code == 200


def test_a_long_list_is_not_counted_but_can_be_paged_to_its_end(operator, campaign):
    Campaign(segments=LOOKAHEAD + 60, slug="long")
    assert f"More than {LOOKAHEAD}" in operator.get(url(Segment)).text
    last = operator.get(url(Segment), {"p": 12})
    assert "More than" not in last.text
    assert last.context["cl"].result_count == Segment._base_manager.count()
    assert list(last.context["cl"].result_list)[-1] == first(Segment)


@pytest.mark.parametrize(("model", "secret"), [(Token, "digest"), (User, "password")])
def test_secrets_are_neither_shown_nor_searchable(operator, model, secret):
    row = operator.user if model is User else first(Token)
    for address in (url(model), url(row)):
        assert getattr(row, secret) not in operator.get(address).text
    assert operator.get(url(model), {f"{secret}__startswith": "a"}).status_code == 400


def test_a_visitor_signs_in_on_the_sites_own_page(client, db):
    assert client.get(url(Member), follow=True).redirect_chain[-1][0] == (
        "/accounts/login/?next=%2Fadmin%2Forganizations%2Fmember%2F"
    )


def test_the_admins_own_sign_in_form_is_closed(client, operator):
    client.post("/admin/login/", {"username": "root", "password": "a long enough phrase"})
    assert client.get("/admin/").status_code == 302


def test_neither_an_owner_nor_staff_gets_in(client, cast):
    User.objects.filter(pk=cast.owner.user_id).update(is_staff=True)
    client.force_login(cast.owner.user)
    for address in ("/admin/", url(Member), url(cast.translator, "link"), url(User, "add")):
        assert client.get(address, follow=True).status_code == 403
