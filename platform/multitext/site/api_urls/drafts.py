from django.urls import path

from multitext.drafts.api import DraftingView, PostEditsView, RetrainingViewSet

PROJECT = "projects/<slug:project>/"
retrainings = RetrainingViewSet.as_view({"get": "list", "post": "create"})

urlpatterns = [
    path(PROJECT + "drafts/", DraftingView.as_view(), name="drafts"),
    path(PROJECT + "post-edits/", PostEditsView.as_view(), name="post_edits"),
    path(PROJECT + "retrainings/", retrainings, name="retrainings"),
]
