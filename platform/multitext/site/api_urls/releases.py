from django.urls import path

from multitext.releases.api import CreditView, ReleaseViewSet

RELEASES = "projects/<slug:project>/releases/"
view = ReleaseViewSet.as_view

urlpatterns = [
    path(RELEASES, view({"get": "list", "post": "create"}), name="releases"),
    path(RELEASES + "<str:release>/", view({"get": "retrieve"}), name="release"),
    path(RELEASES + "<str:release>/file/", view({"get": "file"}), name="release_file"),
    path("credit/", CreditView.as_view(), name="credit"),
]
