from django.urls import include, path

from multitext.web.views import audit, scans, segments, suggestions

in_project = [
    path("", segments.browse, name="segments"),
    path("<int:position>/", segments.detail, name="segment"),
    path("suggestions/", suggestions.overview, name="suggestions"),
    path("suggestions/<int:suggestion>/", suggestions.settle, name="settle_suggestion"),
    path("replace/", scans.replace, name="replace"),
    path("checks/", scans.checks, name="checks"),
    path("undo/", scans.undo, name="undo"),
    path("scans/<int:scan>/", scans.detail, name="scan"),
]

urlpatterns = [
    path("orgs/<slug:org>/projects/<slug:project>/segments/", include(in_project)),
    path("orgs/<slug:org>/audit/", audit.log, name="audit"),
]
