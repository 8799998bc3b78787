from django.urls import include, path

from multitext.web.views import conventions, flags, home, preferences, setup

app_name = "web"
urlpatterns = [
    path("", home.home, name="home"),
    path("setup/<str:key>/", setup.setup, name="setup"),
    path("accounts/preferences/", preferences.preferences, name="preferences"),
    path("accounts/language/", preferences.language, name="language"),
    path("orgs/<slug:org>/sources/", preferences.sources, name="sources"),
    path("orgs/<slug:org>/rules/", conventions.overview, name="conventions"),
    path("orgs/<slug:org>/rules/<str:language>/", conventions.edit, name="language_conventions"),
    path("orgs/<slug:org>/flags/", flags.overview, name="flags"),
    path("orgs/<slug:org>/flags/<int:flag>/settle/", flags.settle, name="settle_flag"),
    path("", include("multitext.web.urls.datasets")),
    path("", include("multitext.web.urls.drafts")),
    path("", include("multitext.web.urls.experiments")),
    path("", include("multitext.web.urls.glossary")),
    path("", include("multitext.web.urls.handover")),
    path("", include("multitext.web.urls.outside")),
    path("", include("multitext.web.urls.oversight")),
    path("", include("multitext.web.urls.payroll")),
    path("", include("multitext.web.urls.people")),
    path("", include("multitext.web.urls.projects")),
    path("", include("multitext.web.urls.releases")),
    path("", include("multitext.web.urls.reports")),
    path("", include("multitext.web.urls.synthesis")),
    path("", include("multitext.web.urls.tools")),
]
