from rest_framework.routers import SimpleRouter

from multitext.datasets.api.versions import SegmentChangeViewSet, VersionViewSet
from multitext.datasets.api.views import DatasetListViewSet, DatasetViewSet, SegmentViewSet
from multitext.glossary.api.dictionaries import DictionaryViewSet
from multitext.glossary.api.terms import TermViewSet
from multitext.handover.uploads.api import UploadListViewSet, UploadViewSet
from multitext.jobs.api import JobViewSet

router = SimpleRouter(use_regex_path=False)
router.register("jobs", JobViewSet, "job")
router.register("datasets", DatasetListViewSet, "datasets")
router.register("datasets", DatasetViewSet, "dataset")
router.register("datasets/<slug:dataset>/segments", SegmentViewSet, "segment")
router.register("datasets/<slug:dataset>/versions", VersionViewSet, "dataset-version")
router.register("datasets/<slug:dataset>/changes", SegmentChangeViewSet, "dataset-change")
router.register("uploads", UploadListViewSet, "uploads")
router.register("uploads", UploadViewSet, "upload")
router.register("glossary", TermViewSet, "term")
router.register("dictionaries", DictionaryViewSet, "dictionary")

urlpatterns = router.urls
