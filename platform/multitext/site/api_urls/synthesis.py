from django.urls import path
from rest_framework.routers import SimpleRouter

from multitext.spotchecks.api import MisfitViewSet, RankingView

router = SimpleRouter(use_regex_path=False)
router.register("projects/<slug:project>/spot-checks", MisfitViewSet, "spot-check")

urlpatterns = [
    *router.urls,
    path("projects/<slug:project>/ranking/", RankingView.as_view(), name="ranking"),
]
