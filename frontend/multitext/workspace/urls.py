from django.urls import path

from multitext.workspace.views import workspace

app_name = "workspace"
urlpatterns = [path("orgs/<slug:org>/workspace/", workspace, name="workspace")]
