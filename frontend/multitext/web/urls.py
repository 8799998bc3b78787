from django.urls import path

from multitext.web.views import home, reports, setup

app_name = "web"
urlpatterns = [
    path("", home.home, name="home"),
    path("setup/<str:key>/", setup.setup, name="setup"),
    path("orgs/<slug:org>/reports/", reports.overview, name="reports"),
    path("orgs/<slug:org>/reports/<slug:project>/", reports.project_report, name="project"),
    path("orgs/<slug:org>/reports/<slug:project>/<slug:format>/", reports.export, name="export"),
]
