from django.urls import path

from multitext.web.views import reports

urlpatterns = [
    path("orgs/<slug:org>/reports/", reports.overview, name="reports"),
    path("orgs/<slug:org>/reports/<slug:project>/", reports.project_report, name="project"),
    path("orgs/<slug:org>/reports/<slug:project>/<slug:format>/", reports.export, name="export"),
]
