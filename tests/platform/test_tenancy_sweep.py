"""No model and no URL crosses organizations. A new one is swept without being named here."""

import re
from functools import cache
from itertools import product

import pytest
from django.apps import apps
from django.contrib import admin
from django.db import models
from django.urls import reverse

from multitext.organizations.actions.members import add_member
from multitext.organizations.models import Organization
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.scopes import ScopeError, all_organizations, scope
from multitext.organizations.tenancy import TenantModel
from tests.tenant import Tenant, gathered, routes, undone
from tests.visitors import Visitor, asks_to_sign_in, signed_in, with_token

SITE_WIDE_MODELS = {"accounts.User", "organizations.Organization", "outside.Endpoint"}
SITE_WIDE_ROUTES = {"", "setup/<str:key>/", "healthz", "api/v1/orgs/", "api/schema/", "api/docs/"}
SITE_WIDE_ROUTES |= {"workspace/", "manifest.webmanifest", "service-worker.js"}
SITE_WIDE_ROUTES |= set(gathered("SITE_WIDE_ROUTES"))
SITE_WIDE_PREFIXES = ("accounts/", "admin/")
SHARED_ARGUMENTS = {"org", "language", "format", *gathered("SHARED_ARGUMENTS")}
"""The arguments of a URL that name no object inside an organization."""

METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]
STRANGER = Visitor()
ARGUMENT = re.compile(r"<(?:\w+:)?(\w+)>")
CSRF_TOKEN = re.compile(rb"\b[A-Za-z0-9]{64}\b")

OUR_MODELS = [model for model in apps.get_models() if model.__module__.startswith("multitext.")]
TENANT_MODELS = [model for model in OUR_MODELS if issubclass(model, TenantModel)]
TENANT_KEYS = [
    field
    for model in TENANT_MODELS
    for field in model._meta.fields
    if field.is_relation and issubclass(field.related_model, TenantModel)
]
TENANT_ROUTES = [route for route, _ in routes() if "org" in ARGUMENT.findall(route)]

each_model = pytest.mark.parametrize("model", TENANT_MODELS, ids=lambda model: model._meta.label)
each_route = pytest.mark.parametrize("route", TENANT_ROUTES)


pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture(scope="module")
def ours(module_db):
    return module_db(lambda: Tenant("ours"))


@pytest.fixture(scope="module")
def theirs(module_db):
    return module_db(lambda: Tenant("faraway"))


def rows_of(tenant, model):
    rows = list(model._base_manager.filter(organization=tenant.organization))
    assert rows, f"Give Tenant, in tests/tenant.py, a {model._meta.label}."
    return rows


# Models


def test_every_model_belongs_to_an_organization_or_is_listed():
    unscoped = {model._meta.label for model in OUR_MODELS if model not in TENANT_MODELS}
    assert unscoped == SITE_WIDE_MODELS


def test_no_relation_leads_from_an_unscoped_model_into_a_tenant_model():
    crossings = [
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models(include_auto_created=True)
        if model not in TENANT_MODELS
        for field in model._meta.get_fields()
        if field.related_model in TENANT_MODELS
    ]
    assert crossings == []


@each_model
def test_no_form_or_serializer_can_offer_the_organization(model):
    assert not model._meta.get_field("organization").editable


@each_model
def test_every_manager_raises_outside_a_scope(model, db):
    assert model._default_manager in model._meta.managers
    for manager in model._meta.managers:
        for query in (manager.first, manager.count, manager.exists):
            with pytest.raises(ScopeError):
                query()
        with pytest.raises(ScopeError), scope(None):
            manager.count()


@each_model
def test_a_scope_shows_its_own_rows_and_no_others(model, ours, theirs):
    for tenant, manager in product((ours, theirs), model._meta.managers):
        with scope(tenant.organization.pk):
            assert set(manager.all()) == set(rows_of(tenant, model))


@each_model
def test_a_queryset_raises_once_its_scope_has_ended(model, ours):
    with scope(ours.organization.pk):
        unread = model._default_manager.all()
    with pytest.raises(ScopeError):
        list(unread)


@each_model
def test_a_row_cannot_be_stored_from_another_scope(model, ours, theirs):
    row = rows_of(theirs, model)[0]
    with scope(ours.organization.pk), pytest.raises(ScopeError):
        models.Model.save(row)


@pytest.mark.parametrize("key", TENANT_KEYS, ids=str)
@pytest.mark.parametrize("bulk", [False, True], ids=["save", "bulk_create"])
def test_a_row_cannot_be_tied_to_a_row_of_another_organization(key, bulk, ours, theirs):
    row = rows_of(ours, key.model)[0]
    setattr(row, key.name, rows_of(theirs, key.related_model)[0])
    store = (
        (lambda: key.model.objects.bulk_create([row])) if bulk else lambda: models.Model.save(row)
    )
    for entered in (scope(ours.organization.pk), all_organizations()):
        with pytest.raises(ScopeError), undone(), entered:
            store()


# URLs


@pytest.fixture(scope="module")
def owners(module_db, ours, theirs):
    """For each tenant, its owner's client with a session and the one with a token."""
    return module_db(
        lambda: {
            tenant: (signed_in(tenant.owner.user), with_token(tenant.owner))
            for tenant in (ours, theirs)
        }
    )


def that_open(route, clients):
    """To a page, a token is no sign-in."""
    return clients if route.startswith("api/") else clients[:1]


def url_of(route, arguments):
    missing = set(ARGUMENT.findall(route)) - set(arguments)
    assert not missing, f"Give Tenant.arguments, in tests/tenant.py, a value for {missing}."
    return "/" + ARGUMENT.sub(lambda match: str(arguments[match[1]]), route)


def all_that_shows(response):
    headers = {name: value for name, value in response.items() if name != "Expires"}
    return response.status_code, headers, CSRF_TOKEN.sub(b"", response.getvalue())


@cache
def answers_to(client, url):
    """The status and body for each method that the URL takes."""
    answers = {method: client.generic(method, url) for method in METHODS}
    taken = {method: each for method, each in answers.items() if each.status_code != 405}
    assert taken
    assert not any(map(asks_to_sign_in, taken.values()))
    return {method: (each.status_code, each.getvalue()) for method, each in taken.items()}


@pytest.fixture
def methods(route, ours, owners):
    return list(answers_to(owners[ours][0], url_of(route, ours.arguments)))


def test_every_url_names_an_organization_or_is_listed():
    others = {route for route, _ in routes() if route not in TENANT_ROUTES}
    assert {route for route in others if not route.startswith(SITE_WIDE_PREFIXES)} == (
        SITE_WIDE_ROUTES
    )


@each_route
def test_the_owner_reaches_it_and_sees_nothing_foreign(route, ours, theirs, owners, methods):
    for owner in that_open(route, owners[ours]):
        answers = answers_to(owner, url_of(route, ours.arguments))
        assert list(answers) == methods
        for method, (status, body) in answers.items():
            assert status in (200, 201, 202, 204, 302, 400), method
            assert theirs.slug.encode() not in body, method


@each_route
def test_an_outsider_cannot_tell_it_from_an_organization_that_does_not_exist(
    route, ours, theirs, owners, methods
):
    url, tries = url_of(route, ours.arguments), list(product(owners[theirs], METHODS))
    existing = {(client, method): client.generic(method, url) for client, method in tries}
    Organization.objects.filter(slug=ours.slug).update(slug="renamed")
    for (client, method), answer in existing.items():
        assert all_that_shows(answer) == all_that_shows(client.generic(method, url)), method
    for client, method in product(that_open(route, owners[theirs]), methods):
        assert existing[client, method].status_code == 404, method


@each_route
def test_a_stranger_is_asked_to_sign_in(route, ours, owners, methods):
    client = STRANGER if route.startswith("api/") else owners[ours][1]  # even with a token
    for method in methods:
        assert asks_to_sign_in(client.generic(method, url_of(route, ours.arguments))), method


@pytest.mark.parametrize(
    ("route", "name"),
    [
        (route, name)
        for route in TENANT_ROUTES
        for name in ARGUMENT.findall(route)
        if name not in SHARED_ARGUMENTS
    ],
)
def test_a_foreign_object_is_not_found_under_ones_own_organization(
    route, name, ours, theirs, owners, methods
):
    url = url_of(route, {**ours.arguments, name: theirs.arguments[name]})
    for owner, method in product(that_open(route, owners[ours]), methods):
        assert owner.generic(method, url).status_code == 404, method


def test_a_token_opens_one_organization_even_if_its_user_is_in_two(ours, theirs, owners):
    with scope(theirs.organization.pk):
        add_member(OPERATOR, ours.owner.user.username, role="owner")
    _, token = owners[ours]
    for route in (route for route in TENANT_ROUTES if route.startswith("api/")):
        for method in METHODS:
            assert token.generic(method, url_of(route, theirs.arguments)).status_code == 404, route


def admin_urls(tenant):
    """Every admin URL that can be spelt out, for a row of the tenant's own where it takes one."""
    with scope(tenant.organization.pk):
        ids = {
            f"admin/{model._meta.app_label}/{model._meta.model_name}/": row.pk
            for model in admin.site._registry
            if (row := model._default_manager.first())
        }
    for route, _ in routes():
        if route.startswith("admin/") and "(?P" not in route:
            pk = next((pk for prefix, pk in ids.items() if route.startswith(prefix)), 1)
            yield "/" + ARGUMENT.sub(str(pk), route)


def test_the_admin_refuses_an_owner_who_is_no_operator(ours, owners):
    urls = set(admin_urls(ours)) - {reverse("admin:logout")}
    assert reverse("admin:index") in urls
    for owner, url, method in product(owners[ours], sorted(urls), ["GET", "POST"]):
        assert asks_to_sign_in(owner.generic(method, url)), (method, url)
