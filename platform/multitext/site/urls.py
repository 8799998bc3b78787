from django.contrib import admin
from django.urls import include, path

from multitext.site.health import healthz

urlpatterns = [
    path("api/", include("multitext.site.api_urls")),
    path("healthz", healthz, name="healthz"),
    path("accounts/", include("allauth.account.urls")),
    path("admin/", admin.site.urls),
    path("", include("multitext.workspace.urls")),
    path("", include("multitext.web.urls")),
]
