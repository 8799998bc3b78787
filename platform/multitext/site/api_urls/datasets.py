from rest_framework.routers import SimpleRouter

from multitext.datasets.api.views import DatasetListViewSet, DatasetViewSet, SegmentViewSet
from multitext.glossary.api.dictionaries import DictionaryViewSet
from multitext.glossary.api.terms import TermViewSet
from multitext.jobs.api import JobViewSet

router = SimpleRouter(use_regex_path=False)
router.register("jobs", JobViewSet, "job")
router.register("datasets", DatasetListViewSet, "datasets")
router.register("datasets", DatasetViewSet, "dataset")
router.register("datasets/<slug:dataset>/segments", SegmentViewSet, "segment")
router.register("glossary", TermViewSet, "term")
router.register("dictionaries", DictionaryViewSet, "dictionary")

urlpatterns = router.urls
