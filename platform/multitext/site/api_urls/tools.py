from rest_framework.routers import SimpleRouter

from multitext.preparation.api import views

router = SimpleRouter(use_regex_path=False)
router.register("datasets/<slug:dataset>/tools", views.ToolViewSet, "tool")
router.register("datasets/<slug:dataset>/tool-runs", views.DatasetRunViewSet, "dataset-tool-run")
router.register("tool-runs", views.RunViewSet, "tool-run")
router.register("tool-runs/<int:tool_run>/notes", views.RunNoteViewSet, "tool-run-note")
router.register("rule-tables", views.RuleTableViewSet, "rule-table")

urlpatterns = router.urls
