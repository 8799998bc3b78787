from django.urls import path
from rest_framework.routers import SimpleRouter

from multitext.experiments.api import comparing
from multitext.experiments.api.views import ExperimentViewSet, OfferView

router = SimpleRouter(use_regex_path=False)
router.register("experiments", ExperimentViewSet, "experiment")

urlpatterns = [
    *router.urls,
    path("comparisons/", comparing.ComparisonView.as_view(), name="comparisons"),
    path(
        "comparisons/<int:comparison>/csv/",
        comparing.ComparisonTableView.as_view(),
        name="comparison-csv",
    ),
    path("outputs/", comparing.OutputView.as_view(), name="outputs"),
    path("outputs/sources/", comparing.SourcesView.as_view(), name="test-sources"),
    path("training/", OfferView.as_view(), name="training"),
]
