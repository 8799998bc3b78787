from django.urls import path

from multitext.conventions.api import ConventionsView
from multitext.lexicon.api import CompletionsView
from multitext.memory.api import ConcordanceView, MemoryView
from multitext.workspace.api.help import HelpView
from multitext.workspace.api.recent import RecentView

urlpatterns = [
    path("help/", HelpView.as_view(), name="help"),
    path("recent/", RecentView.as_view(), name="recent"),
    path("memory/", MemoryView.as_view(), name="memory"),
    path("concordance/", ConcordanceView.as_view(), name="concordance"),
    path("completions/<str:language>/", CompletionsView.as_view(), name="completions"),
    path("conventions/<str:language>/", ConventionsView.as_view(), name="conventions"),
]
