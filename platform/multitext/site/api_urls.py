from django.urls import path

from multitext.workflows.sync.views import SyncView

app_name = "api"
urlpatterns = [
    path("v1/orgs/<slug:org>/sync/", SyncView.as_view(), name="sync"),
]
