from django.urls import path

from multitext.web.views import conventions, flags, glossary, home, preferences, reports, setup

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
    path("orgs/<slug:org>/reports/", reports.overview, name="reports"),
    path("orgs/<slug:org>/reports/<slug:project>/", reports.project_report, name="project"),
    path("orgs/<slug:org>/reports/<slug:project>/<slug:format>/", reports.export, name="export"),
    path("orgs/<slug:org>/glossary/", glossary.browse, name="glossary"),
    path("orgs/<slug:org>/glossary/new/", glossary.propose, name="propose_term"),
    path("orgs/<slug:org>/glossary/<int:term>/", glossary.edit, name="term"),
    path("orgs/<slug:org>/glossary/<int:term>/decide/", glossary.decide, name="decide_term"),
    path("orgs/<slug:org>/glossary/<int:term>/delete/", glossary.delete, name="delete_term"),
]
