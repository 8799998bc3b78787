from django.urls import path

from multitext.reports.api import EditsView, StatusView, WorkView

urlpatterns = [
    path("reports/status/", StatusView.as_view(), name="status"),
    path("reports/edits/<slug:project>/", EditsView.as_view(), name="edits"),
    path("reports/work/", WorkView.as_view(), name="work"),
]
