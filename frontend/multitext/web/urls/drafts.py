from django.urls import path

from multitext.web.views import drafts

DRAFTS = "orgs/<slug:org>/projects/<slug:project>/drafts/"

urlpatterns = [
    path(DRAFTS, drafts.overview, name="drafts"),
    path(DRAFTS + "retrain/", drafts.retrain_now, name="retrain"),
]
