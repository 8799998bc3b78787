from django.urls import URLPattern, URLResolver, include, path

from multitext.web.views import error_types
from multitext.web.views.projects import creating, interface, steering

settings_pages = [
    path("", steering.settings, name="project_settings"),
    *(
        path(f"{part}/", steering.change, {"part": part}, name=f"set_project_{part}")
        for part in steering.CHANGES
    ),
    path("team/", steering.team, name="set_project_team"),
    path("reserve/", steering.reserve, name="reserve"),
    path("delete/", steering.delete, name="delete_project"),
    path("interface/", interface.contribute, name="contribute_interface"),
]
in_organization: list[URLPattern | URLResolver] = [
    path("new-project/", creating.new, name="new_project"),
    path("projects/<slug:project>/settings/", include(settings_pages)),
    path("reservations/<int:reservation>/cancel/", steering.unreserve, name="unreserve"),
    path("error-types/", error_types.edit, name="error_types"),
    path("interface/", interface.load, name="load_interface"),
]
urlpatterns = [path("orgs/<slug:org>/", include(in_organization))]
