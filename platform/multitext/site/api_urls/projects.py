from django.urls import path
from rest_framework.routers import SimpleRouter

from multitext.workflows.api.projects import ProjectViewSet
from multitext.workflows.sync.views import SyncView

router = SimpleRouter(use_regex_path=False)
router.register("projects", ProjectViewSet, "project")

urlpatterns = [
    path("sync/", SyncView.as_view(), name="sync"),
    *router.urls,
]
