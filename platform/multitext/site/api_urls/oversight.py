from rest_framework.routers import SimpleRouter

from multitext.workflows.api.assignments import AssignmentViewSet
from multitext.workflows.api.comments import CommentViewSet, FlagViewSet
from multitext.workflows.api.texts import RevisionViewSet, SuggestionViewSet

router = SimpleRouter(use_regex_path=False)
router.register("projects/<slug:project>/assignments", AssignmentViewSet, "assignment")
router.register("projects/<slug:project>/revisions", RevisionViewSet, "revision")
router.register("projects/<slug:project>/suggestions", SuggestionViewSet, "suggestion")
router.register("projects/<slug:project>/comments", CommentViewSet, "comment")
router.register("flags", FlagViewSet, "flag")

urlpatterns = router.urls
