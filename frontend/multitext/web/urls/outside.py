from django.urls import include, path

from multitext.web.views import outside

pages = [
    path("", outside.overview, name="outside"),
    path("<slug:endpoint>/", outside.turn, name="turn_endpoint"),
]

urlpatterns = [path("orgs/<slug:org>/models/outside/", include(pages))]
