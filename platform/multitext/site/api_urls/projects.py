from django.urls import path
from rest_framework.routers import SimpleRouter

from multitext.workflows.api.error_types import ErrorTypesView
from multitext.workflows.api.projects import ProjectViewSet
from multitext.workflows.api.teams import ProjectTeamView, ReservationViewSet
from multitext.workflows.sync.views import SyncView

router = SimpleRouter(use_regex_path=False)
router.register("projects", ProjectViewSet, "project")
reservations = ReservationViewSet.as_view({"get": "list", "post": "create"})
reservation = ReservationViewSet.as_view({"delete": "destroy"})

urlpatterns = [
    path("sync/", SyncView.as_view(), name="sync"),
    path("error-types/", ErrorTypesView.as_view(), name="error-types"),
    path("projects/<slug:project>/team/", ProjectTeamView.as_view(), name="project-team"),
    path("projects/<slug:project>/reservations/", reservations, name="reservations"),
    path("reservations/<int:reservation>/", reservation, name="reservation"),
    *router.urls,
]
