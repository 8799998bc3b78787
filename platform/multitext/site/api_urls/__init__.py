from django.urls import include, path
from drf_spectacular.views import SpectacularSwaggerSplitView

from multitext.organizations.api.organizations import MembershipsView
from multitext.organizations.api.schema import SchemaView

# The first is tried first, and it has the sync.
AREAS = [
    "projects",
    "help",
    "datasets",
    "drafts",
    "experiments",
    "handover",
    "interface",
    "outside",
    "oversight",
    "payroll",
    "people",
    "releases",
    "reports",
    "synthesis",
    "tools",
]
in_organization = [path("", include(f"{__name__}.{area}")) for area in AREAS]

app_name = "api"
urlpatterns = [
    path("v1/orgs/", MembershipsView.as_view(), name="memberships"),
    path("v1/orgs/<slug:org>/", include(in_organization)),
    path("schema/", SchemaView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="api:schema"), name="docs"),
]
