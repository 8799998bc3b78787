from django.urls import path

from multitext.reports.api.analysis import AnalysisView, EditsView
from multitext.reports.api.views import DashboardView, StatusView, WorkView

urlpatterns = [
    path("reports/status/", StatusView.as_view(), name="status"),
    path("reports/dashboard/<slug:project>/", DashboardView.as_view(), name="dashboard"),
    path("reports/edits/<slug:project>/", EditsView.as_view(), name="edits"),
    path("reports/analysis/<slug:project>/", AnalysisView.as_view(), name="analysis"),
    path("reports/work/", WorkView.as_view(), name="work"),
]
