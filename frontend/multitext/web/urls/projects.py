from django.urls import path

from multitext.web.views import error_types

urlpatterns = [path("orgs/<slug:org>/error-types/", error_types.edit, name="error_types")]
