from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

from multitext.site.health import healthz

# Operators sign in on the same page as everyone else, under the same rate limits.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

urlpatterns = [
    path("api/", include("multitext.site.api_urls")),
    path("healthz", healthz, name="healthz"),
    path("accounts/", include("allauth.account.urls")),
    path("admin/", admin.site.urls),
    path("", include("multitext.workspace.urls")),
    path("", include("multitext.web.urls")),
]
