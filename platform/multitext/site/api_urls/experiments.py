from django.urls import path
from rest_framework.routers import SimpleRouter

from multitext.experiments.api.views import ComparisonView, ExperimentViewSet, OfferView

router = SimpleRouter(use_regex_path=False)
router.register("experiments", ExperimentViewSet, "experiment")

urlpatterns = [
    *router.urls,
    path("comparisons/", ComparisonView.as_view(), name="comparisons"),
    path("training/", OfferView.as_view(), name="training"),
]
