from allauth.account import urls as allauth_urls
from django.contrib import admin
from django.urls import include, path

from multitext.site.health import healthz

# Addresses are not verified, so only those who make an account may say what its address is.
accounts = [each for each in allauth_urls.urlpatterns if "email" not in str(each.pattern)]

urlpatterns = [
    path("api/", include("multitext.site.api_urls")),
    path("healthz", healthz, name="healthz"),
    path("accounts/", include(accounts)),
    path("admin/", admin.site.urls),
    path("", include("multitext.workspace.urls")),
    path("", include("multitext.web.urls")),
]
