from rest_framework.routers import SimpleRouter

from multitext.outside.api import EndpointViewSet

router = SimpleRouter(use_regex_path=False)
router.register("endpoints", EndpointViewSet, "endpoint")

urlpatterns = router.urls
