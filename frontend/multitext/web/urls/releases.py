from django.urls import path

from multitext.web.views import releases

RELEASES = "orgs/<slug:org>/projects/<slug:project>/releases/"

urlpatterns = [
    path(RELEASES, releases.overview, name="releases"),
    path(RELEASES + "new/", releases.create, name="new_release"),
    path(RELEASES + "<str:release>/card/", releases.card, name="release_card"),
    path(RELEASES + "<str:release>/file/", releases.file, name="release_file"),
    path("orgs/<slug:org>/credit/", releases.credit, name="credit"),
]
