from django.urls import path

from multitext.web.views import analysis, reports

PROJECT = "orgs/<slug:org>/projects/<slug:project>/"

urlpatterns = [
    path("orgs/<slug:org>/reports/", reports.overview, name="reports"),
    path(PROJECT, reports.project_dashboard, name="project"),
    path(PROJECT + "analysis/", analysis.analysis, name="analysis"),
]
