from django.urls import include, path

from multitext.web.views import spotchecks

in_project = [
    path("", spotchecks.overview, name="spot_checks"),
    path("<int:misfit>/", spotchecks.mark, name="mark_spot_check"),
]

urlpatterns = [path("orgs/<slug:org>/projects/<slug:project>/spot-checks/", include(in_project))]
