from django.urls import include, path
from drf_spectacular.views import SpectacularSwaggerSplitView
from rest_framework.routers import SimpleRouter

from multitext.conventions.api import ConventionsView
from multitext.datasets.api.views import DatasetListViewSet, DatasetViewSet, SegmentViewSet
from multitext.glossary.api.dictionaries import DictionaryViewSet
from multitext.glossary.api.terms import TermViewSet
from multitext.jobs.api import JobViewSet
from multitext.lexicon.api import CompletionsView
from multitext.memory.api import ConcordanceView, MemoryView
from multitext.organizations.api.members import MemberViewSet, MeView, QualificationViewSet
from multitext.organizations.api.organizations import MembershipsView, SettingsView
from multitext.organizations.api.schema import SchemaView
from multitext.organizations.api.tokens import TokenViewSet
from multitext.reports.api import EditsView, StatusView, WorkView
from multitext.workflows.api.assignments import AssignmentViewSet
from multitext.workflows.api.comments import CommentViewSet, FlagViewSet
from multitext.workflows.api.projects import ProjectViewSet
from multitext.workflows.api.texts import RevisionViewSet, SuggestionViewSet
from multitext.workflows.sync.views import SyncView
from multitext.workspace.api.help import HelpView
from multitext.workspace.api.recent import RecentView

router = SimpleRouter(use_regex_path=False)
router.register("members", MemberViewSet, "member")
router.register("members/<str:username>/qualifications", QualificationViewSet, "qualification")
router.register("tokens", TokenViewSet, "token")
router.register("jobs", JobViewSet, "job")
router.register("datasets", DatasetListViewSet, "datasets")
router.register("datasets", DatasetViewSet, "dataset")
router.register("datasets/<slug:dataset>/segments", SegmentViewSet, "segment")
router.register("projects", ProjectViewSet, "project")
router.register("projects/<slug:project>/assignments", AssignmentViewSet, "assignment")
router.register("projects/<slug:project>/revisions", RevisionViewSet, "revision")
router.register("projects/<slug:project>/suggestions", SuggestionViewSet, "suggestion")
router.register("projects/<slug:project>/comments", CommentViewSet, "comment")
router.register("flags", FlagViewSet, "flag")
router.register("glossary", TermViewSet, "term")
router.register("dictionaries", DictionaryViewSet, "dictionary")

in_organization = [
    path("sync/", SyncView.as_view(), name="sync"),
    path("help/", HelpView.as_view(), name="help"),
    path("recent/", RecentView.as_view(), name="recent"),
    path("memory/", MemoryView.as_view(), name="memory"),
    path("concordance/", ConcordanceView.as_view(), name="concordance"),
    path("", SettingsView.as_view(), name="organization"),
    path("me/", MeView.as_view(), name="me"),
    *router.urls,
    path("completions/<str:language>/", CompletionsView.as_view(), name="completions"),
    path("conventions/<str:language>/", ConventionsView.as_view(), name="conventions"),
    path("reports/status/", StatusView.as_view(), name="status"),
    path("reports/edits/<slug:project>/", EditsView.as_view(), name="edits"),
    path("reports/work/", WorkView.as_view(), name="work"),
]

app_name = "api"
urlpatterns = [
    path("v1/orgs/", MembershipsView.as_view(), name="memberships"),
    path("v1/orgs/<slug:org>/", include(in_organization)),
    path("schema/", SchemaView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="api:schema"), name="docs"),
]
