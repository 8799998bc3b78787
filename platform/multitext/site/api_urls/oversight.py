from rest_framework.routers import SimpleRouter

from multitext.oversight.api.audit import AuditViewSet
from multitext.oversight.api.scans import ScanViewSet
from multitext.oversight.api.segments import ProjectSegmentViewSet
from multitext.oversight.api.suggestions import SuggestionViewSet
from multitext.workflows.api.assignments import AssignmentViewSet
from multitext.workflows.api.comments import CommentViewSet, FlagViewSet
from multitext.workflows.api.texts import RevisionViewSet

router = SimpleRouter(use_regex_path=False)
router.register("projects/<slug:project>/assignments", AssignmentViewSet, "assignment")
router.register("projects/<slug:project>/revisions", RevisionViewSet, "revision")
router.register("projects/<slug:project>/suggestions", SuggestionViewSet, "suggestion")
router.register("projects/<slug:project>/comments", CommentViewSet, "comment")
router.register("projects/<slug:project>/segments", ProjectSegmentViewSet, "project-segment")
router.register("projects/<slug:project>/scans", ScanViewSet, "scan")
router.register("audit", AuditViewSet, "audit")
router.register("flags", FlagViewSet, "flag")

urlpatterns = router.urls
