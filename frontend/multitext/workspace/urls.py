from django.urls import path

from multitext.workspace import installation, views

app_name = "workspace"
urlpatterns = [
    path("orgs/<slug:org>/workspace/", views.workspace, name="workspace"),
    path("workspace/", views.door, name="door"),
    path("manifest.webmanifest", installation.manifest, name="manifest"),
    path("service-worker.js", installation.service_worker, name="worker"),
]
